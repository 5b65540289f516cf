"""What the modules that judge a line of sight share: asking, remembering, overruling and showing it."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from engine.core.hooks import ATTACKED, CALLED_OFF, FACTS, OFFERS, TURN_ENDED, Offer, Query
from engine.core.modules import VIEWS
from engine.core.play import Play
from engine.core.steps import Record, top
from engine.data.attached import Attached
from engine.data.base import Data
from engine.data.battle import Battle, Turn
from engine.data.commands import Seat, Use
from engine.data.prompts import Fact, Strike
from engine.data.refusals import Objection
from engine.data.unit import Unit
from engine.modules.cover import ignores_cover
from engine.procedures.attack import Aim
from engine.procedures.numbers import query_of, with_answers
from engine.procedures.sight import LINE_OF_SIGHT, Verdict, verdict_on

# From the shooter, the target and the answers: what to ask, and what follows.
Asks = Callable[[Battle, Unit, Unit], Iterable[Fact]]
Judges = Callable[[Battle, Unit, Unit, Mapping[str, int]], Verdict]


class LineAnswers(Data, frozen=True):
    """The answers about the line between two units, and when they were given. They hold both ways."""

    ends: tuple[str, ...]
    answers: dict[str, int]
    when: tuple[int, str, bool]


class Sightlines(Record, frozen=True, tag="sightlines"):
    """What people have said about lines of sight.

    `standing` has the answers about where one unit stands, which hold for any line that ends there.
    """

    lines: tuple[LineAnswers, ...] = ()
    standing: dict[str, int] = {}


class SightView(Data, frozen=True):
    """The open shot. `heights` are those that the verdict compared, if it compares any."""

    verdict: Verdict
    overruled: bool
    ignores_cover: bool
    heights: dict[str, int]
    standing: dict[str, int]


def _now(battle: Battle) -> tuple[int, str, bool]:
    """The round, the acting unit, and whether it has moved."""
    turn = battle.turn or Turn("")
    return battle.round, turn.unit, bool(turn.moved or turn.evaded or turn.charged)


def _outdated(battle: Battle, said: LineAnswers) -> bool:
    _round, acting, moved = now = _now(battle)
    return moved and acting in said.ends and said.when != now


def _recalled(battle: Battle, ends: set[str]) -> dict[str, int]:
    lines = battle.record(Sightlines()).lines
    return next((one.answers for one in lines if set(one.ends) == ends and not _outdated(battle, one)), {})


def _forget_after_a_move(play: Play, _unit: Unit, _held: Attached, _round: int) -> None:
    known = play.battle.record(Sightlines())
    if len(lines := tuple(one for one in known.lines if not _outdated(play.battle, one))) < len(known.lines):
        play.keep(replace(known, lines=lines))


class ShootAnyway(Offer):
    """Shooting with no line of sight. It always has an objection, so only the master can."""

    for_anybody = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        step = top(battle)
        if isinstance(step, Aim) and step.strike.attacker == unit.key and step.obstacle(battle):
            yield Use(held.rule, unit.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        verdict = verdict_on(battle, _open_shot(battle))
        return verdict.objection if verdict else None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        strike = _open_shot(play.battle)
        play.pop()
        play.push(Aim(replace(strike, overruled=True)))


def _open_shot(battle: Battle) -> Strike:
    step = top(battle)
    assert isinstance(step, Aim)
    return step.strike


class Sight:
    """One module's way to judge a line. Every answer is 0 for a clear one."""

    def __init__(
        self, asks: Asks, judges: Judges, heights: Callable[[Query], dict[str, int]] = lambda _query: {}
    ) -> None:
        self.asks, self.judges, self.heights = asks, judges, heights

    def plug_in(self, id_: str) -> None:
        LINE_OF_SIGHT.by(id_)(self.verdict)
        FACTS[id_] = self._facts
        ATTACKED.on(id_)(self._remember)
        CALLED_OFF.on(id_)(self._remember)
        TURN_ENDED.on(id_)(_forget_after_a_move)
        OFFERS[id_] = ShootAnyway()
        VIEWS[id_] = self._view

    def verdict(self, query: Query) -> Verdict:
        assert query.foe is not None
        return self.judges(query.battle, query.unit, query.foe, query.facts)

    def gives_cover(self, query: Query) -> bool:
        return query.shooting and query.foe is not None and self.verdict(query).cover

    def _facts(self, query: Query) -> tuple[Fact, ...]:
        battle, shooter, target = query.battle, query.unit, query.foe
        if not (query.shooting and target) or target.key in battle.engaged_with(shooter.key):
            return ()
        clear = with_answers(self.asks(battle, shooter, target), battle.record(Sightlines()).standing)
        as_said = with_answers(clear, _recalled(battle, {shooter.key, target.key}))
        # Whoever names a target that was hidden is saying that it no longer is.
        blocked = self.judges(battle, shooter, target, {fact.key: fact.value for fact in as_said}).blocked
        return clear if blocked else as_said

    def _remember(self, play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
        battle, ends = play.battle, (strike.attacker, strike.target)
        query = query_of(battle, strike)
        asked = self._facts(query) if unit.key == strike.attacker else ()
        if not any(fact.value or fact.key in strike.facts for fact in asked):
            return
        known = battle.record(Sightlines())
        standing = {fact.key: query.facts[fact.key] for fact in asked if fact.unit in ends}
        between = {f.key: query.facts[f.key] for f in asked if f.unit not in ends and query.facts[f.key]}
        said = LineAnswers(ends, between, _now(battle))
        others = (one for one in known.lines if set(one.ends) != set(ends))
        play.keep(Sightlines((*others, said), known.standing | standing))

    def _view(self, battle: Battle, seat: Seat) -> SightView | None:
        step = top(battle)
        if not isinstance(step, Aim) or not self._facts(query := query_of(battle, step.strike)):
            return None
        # A weapon's abilities are among an enemy's secrets.
        ignores = ignores_cover(query) and battle.shows(seat, step.strike.attacker)
        standing = battle.record(Sightlines()).standing
        return SightView(self.verdict(query), step.strike.overruled, ignores, self.heights(query), standing)
