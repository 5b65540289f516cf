"""Jump troops have one burst in a turn: for the move, or for the charge."""

from collections.abc import Iterator

from engine.core.dispatch import pass_phase
from engine.core.hooks import OFFERS, VALUE, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.values import barred, value
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.events import Open, event
from engine.data.numbers import number
from engine.data.prompts import Fact, Purpose, Throw
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.open_shared import PassOrFail, PlainWounds, open_turn
from engine.modules.unit_types import UnitType, type_of
from engine.procedures.attack import EVASION
from engine.procedures.charge import CHARGED, Charging
from engine.procedures.charge_range import CHARGE_FACTS
from engine.procedures.movement import against_moving
from engine.procedures.numbers import wound_table

JUMP = rule("jump", "MOVE-3", Family.MODULE, module=OPEN_MOVEMENT)
IMPACT = rule("jump_impact", "MOVE-3", Family.OTHER, module=OPEN_MOVEMENT)
JUMP_CHARGE = "jump_charge"
JUMP_LENGTH = 12
JUMPED = event("move_jumped", Open("unit amount"))


def _has_a_burst(battle: Battle, unit: Unit) -> bool:
    turn = battle.turn_of(unit)
    return type_of(unit) == UnitType.JUMP and turn is not None and JUMP not in turn.spent


def _charge_facts(query: Query) -> list[Fact]:
    battle, unit = query.battle, query.unit
    return (
        [Fact(JUMP_CHARGE, 1)]
        if _has_a_burst(battle, unit) and not barred(battle, unit, Activity.RUN)
        else []
    )


class Jump(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if open_turn(battle, unit) and _has_a_burst(battle, unit):
            yield Use(JUMP, unit.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        assert battle.turn is not None
        if battle.engaged_with(unit.key):
            return Objection(Code.ENGAGED)
        if battle.turn.evaded:
            return Objection(Code.BARRED, EVASION)
        return against_moving(battle, unit, battle.turn) or barred(battle, unit, Activity.RUN)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        pass_phase(play, Phase.MOVE)
        play.change_turn(moved=True)
        play.spend_this_turn(JUMP)
        play.tell(JUMPED, unit.key, amount=JUMP_LENGTH)


OFFERS[JUMP] = Jump()
CHARGE_FACTS[JUMP] = _charge_facts
VALUE.on(JUMP, Stat.CHARGE_IGNORES_TERRAIN)(lambda query, _held: query.facts.get(JUMP_CHARGE, 0))


class Impact(PassOrFail, frozen=True, tag="move_impact"):
    """The wound roll of the hits that need no roll, one for each model."""

    target: str

    def waits(self, battle: Battle) -> bool:
        return self.target in battle.engaged_with(self.unit)

    def prompt(self, battle: Battle) -> Throw:
        strength = value(Query(battle, battle.units[self.unit]), Stat.STRENGTH).value
        toughness = value(Query(battle, battle.units[self.target]), Stat.TOUGHNESS).value
        return self.dice(Purpose.WOUND, number(wound_table(strength, toughness)), IMPACT, self.target)

    def conclude(self, play: Play, passed: int) -> None:
        if passed:
            play.push(PlainWounds(self.target, passed, IMPACT, self.unit))


@CHARGED.on(JUMP)
def _land_on_them(play: Play, unit: Unit, _held: Attached, charge: Charging) -> None:
    if JUMP_CHARGE in charge.said:
        play.spend_this_turn(JUMP)
        if not charge.disordered:
            play.push(Impact(unit.key, len(unit.living_models), charge.target))
