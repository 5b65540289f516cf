"""Losing and regaining PF, and dying."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.hooks import DAMAGED, DIED, HURT, Hurt, Query
from engine.core.play import Play
from engine.core.rolling import Rolling, nerve_tests, tell_roll
from engine.core.shock import full_wounds, shock, wounds_left
from engine.core.steps import Record
from engine.core.values import value
from engine.data.battle import Battle, Turn
from engine.data.dice import Roll
from engine.data.events import Kind
from engine.data.numbers import Number
from engine.data.prompts import Purpose, Strike, Throw
from engine.data.sheet import Weapon
from engine.data.stats import NO_SAVE, Stat
from engine.data.unit import Model, Unit
from engine.procedures.allocation import allocation_for, queue_of
from engine.procedures.engagement import reveal, take_off_the_table


def wounds_in_order(battle: Battle, unit: Unit, weapon: Weapon | None) -> tuple[int, ...]:
    query = Query(battle, unit)
    return tuple(wounds_left(query, unit.models[i]) for i in queue_of(battle, unit, weapon))


class BrokenTurn(Record, frozen=True, tag="broken_turn"):
    """The last turn that its unit's death cut short, in case that death is corrected."""

    turn: Turn | None = None
    round: int = 0


def _shocked(battle: Battle) -> list[str]:
    return [unit.key for unit in battle.party if shock(battle, unit)]


def _revive(play: Play, key: str) -> None:
    """It acts in this round only if its place in the order is still to come."""
    battle = play.battle
    play.change(key, died_in_round=0, fell_beside=())
    passed = battle.order[: battle.order.index(battle.turn.unit)] if battle.turn else battle.order
    if key in passed and key not in battle.done:
        battle.done += (key,)


def set_models(play: Play, key: str, models: Iterable[Model]) -> None:
    """The one place where a unit dies, or comes back."""
    battle = play.battle
    before = _shocked(battle) if play.unit(key).character else None
    play.change(key, models=tuple(models))
    unit = play.unit(key)
    if unit.living_models and not unit.alive:
        _revive(play, key)
    elif unit.alive and not unit.living_models:
        near = tuple(marker.key for marker in battle.markers if key in marker.near)
        play.change(key, died_in_round=max(1, battle.round), fell_beside=(*battle.engaged_with(key), *near))
        if turn := battle.turn_of(unit):
            play.keep(BrokenTurn(turn, battle.round))
        take_off_the_table(play, key)
        play.tell(Kind.DIED, key)
        DIED.fire(play, key, battle.round)
    if before is not None and (newly := tuple(k for k in _shocked(battle) if k not in before)):
        play.tell(Kind.SHOCKED, units=newly)


def hurt(
    play: Play,
    key: str,
    blows: Iterable[int],
    *,
    by: str = "",
    rule: str = "",
    label: str = "",
    among: Iterable[int] = (),
) -> int:
    """Deals damage.

    Each blow falls on one model, of those `among` if given, and its surplus is lost. Returns PF lost.
    """
    unit = play.unit(key)
    query = Query(play.battle, unit)
    models = list(unit.models)
    queue = [i for i in among or queue_of(play.battle, unit) if not models[i].dead]
    lost = 0
    for blow in blows:
        if not queue:
            break
        model = models[queue[0]]
        left = wounds_left(query, model)
        lost += min(blow, left)
        models[queue[0]] = replace(model, lost=model.lost + min(blow, left), dead=blow >= left)
        if blow >= left:
            queue.pop(0)
    if lost:
        play.battle.hurt_in_round = play.battle.round
        reveal(play, key)
        survivors = [model for model in models if not model.dead]
        left = wounds_left(query, models[queue[0]] if queue else survivors[0]) if survivors else 0
        slain = tuple(index + 1 for index in sorted(unit.living_models) if models[index].dead)
        which = slain if allocation_for(play.battle, unit) else ()
        cause = {"rule": rule, "label": label}
        play.tell(Kind.DAMAGED, by, key, amount=lost, left=left, slain=len(slain), models=which, **cause)
        set_models(play, key, models)
        HURT.fire(play, key, Hurt(by, lost, rule))
    return lost


def ignore_need(query: Query) -> Number | None:
    need = value(query, Stat.IGNORE_WOUNDS)
    return need if need.value < NO_SAVE else None


class Suffering(Rolling, frozen=True, tag="suffering"):
    """Damage on its way to a unit that may ignore each wound of it (ABIL-7).

    `blows` are yet to be rolled for, and `through` is what is left of the others.
    """

    follows = True
    before_the_end = True

    unit: str
    blows: tuple[int, ...]
    by: str = ""
    rule: str = ""
    label: str = ""
    among: tuple[int, ...] = ()
    strike: Strike | None = None
    through: tuple[int, ...] = ()

    def _need(self, battle: Battle) -> Number | None:
        unit = battle.units[self.unit]
        return ignore_need(Query(battle, unit)) if unit.in_play and self.blows else None

    def _at_once(self, battle: Battle) -> tuple[int, ...]:
        """One throw serves for all the blows, unless it matters which of them a die belongs to."""
        one_model = len(self.among or battle.units[self.unit].living_models) == 1
        return self.blows if one_model or max(self.blows) == 1 else self.blows[:1]

    def waits(self, battle: Battle) -> bool:
        return (need := self._need(battle)) is not None and not nerve_tests(need.modifiers)

    def prompt(self, battle: Battle) -> Throw:
        dice, seats = sum(self._at_once(battle)), (self.unit, self.by) if self.by else (self.unit,)
        return Throw(Purpose.IGNORE, self.unit, dice, seats, need=self._need(battle), target=self.by)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        ignored = roll.successes(throw.need.value) if throw.need else 0
        tell_roll(play, throw, roll, ignored)
        self.go_on(play, ignored)

    def go_on(self, play: Play, ignored: int) -> None:
        rolled = self._at_once(play.battle)
        left = sum(rolled) - ignored
        through = (1,) * left if max(rolled) == 1 else (left,)
        play.push(replace(self, blows=self.blows[len(rolled) :], through=(*self.through, *through)))

    def start(self, play: Play) -> None:
        if self._need(play.battle):
            reveal(play, self.unit)
            play.push(self)
        else:
            self.run(play)

    def run(self, play: Play) -> None:
        if need := self._need(play.battle):
            play.push(*nerve_tests(need.modifiers), self)
            return
        blows, cause = filter(None, (*self.through, *self.blows)), {"rule": self.rule, "label": self.label}
        if hurt(play, self.unit, blows, by=self.by, among=self.among, **cause) and self.strike:
            DAMAGED.fire(play, self.unit, self.strike)


def mortal_wounds(play: Play, key: str, count: int, *, by: str = "", rule: str = "", label: str = "") -> None:
    Suffering(key, (1,) * count, by, rule, label).start(play)


def heal(play: Play, key: str, amount: int, *, by: str = "", label: str = "") -> None:
    unit = play.unit(key)
    query = Query(play.battle, unit)
    full, before = full_wounds(query, unit.front).value, wounds_left(query, unit.front)
    after = min(full, before + amount)
    models = list(unit.models)
    models[unit.living_models[0]] = replace(unit.front, lost=full - after)
    play.tell(Kind.HEALED, by, key, amount=after - before, left=after, label=label)
    set_models(play, key, models)
