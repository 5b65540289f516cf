"""Who can get at those in the air."""

from collections.abc import Iterator

from engine.core.dispatch import pass_phase
from engine.core.hooks import BARRED, OFFERS, VALUE, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.values import barred, modifiers
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.refusals import Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.modules.flying import flies
from engine.modules.open_movement.dangerous_ground import cross_dangerous_ground
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.open_shared import for_this_turn, open_turn, up_to_a_six
from engine.modules.unit_types import UnitType, type_of
from engine.procedures.charge import CHARGED, Charging
from engine.procedures.movement import against_moving

FLIGHT = rule("flight", "MOVE-5", Family.MODULE, module=OPEN_MOVEMENT)
TO_THE_SKIES = rule("to_the_skies", "MOVE-5", Family.MODULE, module=OPEN_MOVEMENT)
SKYBORNE = rule("skyborne", "MOVE-5", Family.CONDITION, module=OPEN_MOVEMENT)


def out_of_reach(battle: Battle, unit: Unit, foe: Unit | None) -> bool:
    """The foe is in the air and the unit is not or, for one that took to the skies, the other way round."""
    if foe is None or foe.side == unit.side or foe.key in battle.engaged_with(unit.key):
        return False
    return flies(battle, foe) != unit.has(SKYBORNE)


def _cannot_close(battle: Battle, unit: Unit, foe: Unit | None) -> bool:
    if foe and type_of(foe) == UnitType.AIRCRAFT and type_of(unit) == UnitType.FLYING_MONSTER:
        return not flies(battle, unit)
    return out_of_reach(battle, unit, foe)


@VALUE.on(FLIGHT, Stat.HIT_NEEDED)
def _only_sixes(query: Query, _held: Attached) -> int:
    return up_to_a_six(query) if out_of_reach(query.battle, query.unit, query.foe) else 0


@BARRED.on(FLIGHT, Activity.SHOOT)
def _with_no_roll_to_hit(query: Query, _held: Attached) -> int:
    return out_of_reach(query.battle, query.unit, query.foe) and bool(modifiers(query, Stat.AUTO_HIT))


@BARRED.on(FLIGHT, Activity.CHARGE, Activity.CONSOLIDATE)
def _closing_in(query: Query, _held: Attached) -> int:
    unit, foe = query.unit, query.foe
    hostile = foe is not None and foe.side != unit.side
    return hostile and (type_of(unit) == UnitType.AIRCRAFT or _cannot_close(query.battle, unit, foe))


@BARRED.on(FLIGHT, Activity.FIGHT)
def _in_passing(query: Query, _held: Attached) -> int:
    battle, unit, foe = query.battle, query.unit, query.foe
    if foe is None or foe.key in battle.engaged_with(unit.key):
        return False
    return flies(battle, unit) or flies(battle, foe) or foe.has(SKYBORNE)


@VALUE.on(FLIGHT, Stat.CHARGE_IGNORES_TERRAIN)
def _in_the_air(query: Query, _held: Attached) -> int:
    return query.foe is not None and flies(query.battle, query.foe)


class ToTheSkies(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        able = type_of(unit) in (UnitType.JUMP, UnitType.JETBIKE) and not unit.has(SKYBORNE)
        free = able and open_turn(battle, unit) and not battle.engaged_with(unit.key)
        if free and any(flies(battle, foe) for foe in battle.foes(unit)):
            yield Use(TO_THE_SKIES, unit.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        assert battle.turn is not None
        return against_moving(battle, unit, battle.turn) or barred(battle, unit, Activity.RUN)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        pass_phase(play, Phase.MOVE)
        for_this_turn(play, unit.key, SKYBORNE)
        play.tell(Kind.USED, unit.key, rule=TO_THE_SKIES)


OFFERS[TO_THE_SKIES] = ToTheSkies()
VALUE.always(SKYBORNE, Stat.CHARGE_DISORDERED)


@CHARGED.on(SKYBORNE)
def _a_dangerous_charge(play: Play, unit: Unit, _held: Attached, _charge: Charging) -> None:
    cross_dangerous_ground(play, unit.key)
