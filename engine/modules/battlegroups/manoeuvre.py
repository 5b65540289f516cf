"""Moving and shooting in either order, transports, and countermeasures."""

from collections.abc import Iterator

from engine.core.dispatch import free_to_act
from engine.core.hooks import ATTACKED, BARRED, OFFERS, TURN_ENDED, VALUE, Family, Offer, Query, rule
from engine.core.modules import Bearer, Trait
from engine.core.play import Play
from engine.core.steps import Asking
from engine.core.values import barred
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Phase
from engine.data.commands import Choose, Reply, Use
from engine.data.events import Open, event
from engine.data.prompts import Pick, Strike, Topic
from engine.data.refusals import Code, Objection
from engine.data.sheet import Weapon
from engine.data.stats import NO_SAVE, Activity, Stat
from engine.data.unit import Unit
from engine.modules.scenery import SHOT_AT_SCENERY
from engine.procedures.movement import Moving, allowance
from engine.procedures.numbers import query_of
from engine.procedures.opportunity import watchers
from engine.rules.weapon_abilities import STATIONARY

_MODULE = "battlegroups"
_NONE = "none"

COUNTERMEASURES = Trait("countermeasures", Bearer.UNIT, (_NONE, *"65432"), _NONE)
MOVE_AND_FIRE = Trait("move_and_fire", Bearer.WEAPON, (_NONE, *map(str, range(13))), _NONE)

SHIELDED = rule(COUNTERMEASURES.name, "GROUP-4", Family.MODULE, module=_MODULE)
FIRE_ON_THE_MOVE = rule(MOVE_AND_FIRE.name, "GROUP-4", Family.MODULE, module=_MODULE)
LATE_MOVE = rule("late_move", "GROUP-4", Family.MODULE, module=_MODULE)
EMBARKING = rule("embarking", "GROUP-4", Family.TOGGLE, module=_MODULE)
# For the rest of the turn: `amount` is a distance that the unit has exceeded, or that it may still move.
MOVED_TOO_FAR = rule("moved_too_far", "GROUP-4", Family.MODULE, module=_MODULE)
HAS_SHOT = rule("has_shot", "GROUP-4", Family.MODULE, module=_MODULE)
_OUTRAN = event("battlegroups.outran", Open("unit"))


@VALUE.on(SHIELDED, Stat.EXTRA_SAVE)
def _countermeasures(query: Query, _held: Attached) -> int:
    need = COUNTERMEASURES.read(query.unit.traits)
    return 0 if need == _NONE else NO_SAVE - int(need)


VALUE.on(EMBARKING, Stat.MOVE)(lambda query, _held: -(query.unit.front.stats.move // 2))


@TURN_ENDED.on(EMBARKING)
def _aboard(play: Play, unit: Unit, _held: Attached, _round: int) -> None:
    play.detach(unit.key, EMBARKING)


def limit_of(weapon: Weapon) -> int | None:
    limit = MOVE_AND_FIRE.read(weapon.traits)
    return int(limit) if weapon.ranged and limit != _NONE else None


def _noted(unit: Unit, id_: str) -> int | None:
    return max((held.amount for held in unit.rules if held.rule == id_), default=None)


def _note(play: Play, key: str, id_: str, inches: int) -> None:
    play.attach(key, Attached(id_, amount=inches, until=Until(Moment.TURN_END, key)))


def _outran(battle: Battle, unit: Unit, limit: int) -> bool:
    turn, exceeded = battle.turn_of(unit), _noted(unit, MOVED_TOO_FAR)
    if exceeded is not None:
        return exceeded >= limit
    return limit == 0 and turn is not None and bool(turn.moved or turn.evaded)


@BARRED.on(FIRE_ON_THE_MOVE, Activity.SHOOT)
def _too_fast_to_fire(query: Query, _held: Attached) -> int:
    limit = limit_of(query.weapon) if query.weapon else None
    return limit is not None and _outran(query.battle, query.unit, limit)


def limits(battle: Battle, unit: Unit) -> list[int]:
    """The distances that the acting unit could still exceed, and so lose the use of a weapon."""
    if free_to_act(battle) is not unit or (battle.turn and battle.turn.phase > Phase.SHOOT):
        return []
    known = {limit for weapon in unit.weapons if (limit := limit_of(weapon)) is not None}
    return sorted(n for n in known if n < allowance(battle, unit) and not _outran(battle, unit, n))


class Outrunning(Offer):
    """Declaring that a move went past a weapon's limit, since moves themselves are not recorded."""

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        return (Use(FIRE_ON_THE_MOVE, unit.key, choice=str(limit)) for limit in limits(battle, unit))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        _note(play, unit.key, MOVED_TOO_FAR, int(use.choice))
        play.tell(_OUTRAN, unit.key)


@SHOT_AT_SCENERY.on(LATE_MOVE)
def _may_move_after(play: Play, unit: Unit, _held: Attached, shot: Query) -> None:
    assert shot.weapon is not None
    # A shot that took the bonus for standing still has given up the move.
    limit = 0 if shot.facts.get(STATIONARY) else limit_of(shot.weapon)
    _note(play, unit.key, HAS_SHOT, int(allowance(play.battle, unit)) if limit is None else limit)


@ATTACKED.on(LATE_MOVE)
def _after_its_own_shot(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    if unit.weapon(strike.weapon).ranged and play.battle.turn_of(unit) and not strike.reaction:
        _may_move_after(play, unit, held, query_of(play.battle, strike))


def left_to_move(battle: Battle, unit: Unit) -> float:
    """How far the acting unit may move, having shot first."""
    turn, limit = battle.turn_of(unit), _noted(unit, HAS_SHOT)
    if not (turn and limit) or turn.moved or turn.evaded or turn.phase > Phase.CHARGE:
        return 0
    return min(limit, allowance(battle, unit)) if _noted(unit, MOVED_TOO_FAR) is None else 0


VALUE.on(HAS_SHOT, Stat.MOVES_LATE)(lambda query, _held: left_to_move(query.battle, query.unit) > 0)


class MovingLate(Asking, frozen=True, tag="group_moving_late"):
    unit: str

    def waits(self, battle: Battle) -> bool:
        unit = battle.units[self.unit]
        return unit.in_play and bool(watchers(battle, unit))

    def run(self, play: Play) -> None:
        play.push(Moving(self.unit, ()))

    def prompt(self, battle: Battle) -> Pick:
        among = tuple(watchers(battle, battle.units[self.unit]))
        return Pick(Topic.RULE, self.unit, (self.unit,), among, many=True, rule="battlegroups.crosses")

    def answer(self, play: Play, reply: Reply) -> None:
        assert isinstance(reply, Choose)
        play.push(Moving(self.unit, reply.units))


class MoveAfterShooting(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if free_to_act(battle) is unit and left_to_move(battle, unit):
            yield Use(LATE_MOVE, unit.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return (
            Objection(Code.ENGAGED) if battle.engaged_with(unit.key) else barred(battle, unit, Activity.MOVE)
        )

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        play.change_turn(moved=True)
        play.push(MovingLate(unit.key))


OFFERS.update({FIRE_ON_THE_MOVE: Outrunning(), LATE_MOVE: MoveAfterShooting()})
