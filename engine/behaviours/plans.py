"""What each kind of unit does in its turn. A plan is read afresh from the state after every answer."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.behaviours.orders import DUG_IN, order_of
from engine.behaviours.targets import (
    Ranks,
    best_weapon,
    by_distance,
    is_marksman,
    melee_target,
    shooting_ranks,
)
from engine.core.dispatch import check
from engine.core.hooks import Query
from engine.core.values import value
from engine.data.battle import Battle, Phase
from engine.data.commands import MASTER, Attack, Charge, Evade, Move, Order, Plain
from engine.data.prompts import Ask, Instruction, Manoeuvre
from engine.data.refusals import Refusal
from engine.data.sheet import BARE_HANDS
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.charge import charge_numbers
from engine.procedures.movement import allowance

Plan = Iterator[Instruction]


def permitted(battle: Battle, command: Plain) -> bool:
    try:
        return check(command, battle, MASTER) is None
    except Refusal:
        return False


class Planner:
    """`battle` is in the unit's open turn, with nothing pending."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        assert battle.turn is not None
        self.battle, self.unit, self.turn = battle, unit, battle.turn

    def _told(self, manoeuvre: Manoeuvre, toward: str = "") -> Instruction:
        return Instruction(self.unit.key, (self.unit.key,), manoeuvre, toward=toward)

    def _move(self, manoeuvre: Manoeuvre, toward: str = "") -> Instruction:
        if not permitted(self.battle, Move(self.unit.key)):
            return self._told(Manoeuvre.STAY)
        return replace(self._told(manoeuvre, toward), inches=allowance(self.battle, self.unit))

    def _then_shoot(self, move: Instruction, first: str = "") -> Instruction:
        gun = best_weapon(self.unit, ranged=True)
        if gun is None or self.turn.phase > Phase.SHOOT:
            return move
        reach = value(Query(self.battle, self.unit, gun), Stat.RANGE).value
        ranks = shooting_ranks(self.battle, self.unit, gun, first)
        return replace(move, ask=Ask.SIGHT, within=reach, ranks=ranks) if ranks else move

    def _then_charge(self, move: Instruction, first: str = "") -> Instruction:
        battle, unit = self.battle, self.unit
        foes = [foe for foe in battle.foes(unit) if permitted(battle, Charge(unit.key, foe.key))]
        groups = ([foe for foe in foes if foe.key == first], [foe for foe in foes if foe.key != first])
        ranks: Ranks = tuple(by_distance(battle, group) for group in groups if group)
        reach = charge_numbers(battle, unit).longest
        return replace(move, ask=Ask.REACH, within=reach, ranks=ranks) if ranks and reach else move

    def _fight(self) -> Plan:
        target, blade = melee_target(self.battle, self.unit), best_weapon(self.unit, ranged=False)
        if blade and permitted(self.battle, Attack(self.unit.key, blade.key, target.key)):
            yield self._told(Manoeuvre.FIGHT, target.key)

    def _evade(self) -> Plan:
        if permitted(self.battle, Evade(self.unit.key)):
            yield self._told(Manoeuvre.EVADE, self.battle.engaged_with(self.unit.key)[0])

    def _brawler(self, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._fight()
        else:
            yield self._then_charge(self._move(Manoeuvre.CLOSE_IN))

    def _marksman(self, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._evade()
            yield from self._fight()
        elif self.turn.evaded:
            yield self._then_shoot(self._move(Manoeuvre.BREAK_AWAY, self.turn.evaded))
        else:
            yield self._then_shoot(self._told(Manoeuvre.STAY))
            yield self._then_shoot(self._move(Manoeuvre.FIND_A_VIEW))

    def _engaging(self, order: Order, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._fight()
            return
        if order.toward:
            move = self._move(Manoeuvre.GO_TO, order.toward)
        else:
            move = (
                self._move(Manoeuvre.CLOSE_IN) if self.battle.foes(self.unit) else self._told(Manoeuvre.STAY)
            )
        if (shoots := self._then_shoot(move, order.toward)).ask == Ask.SIGHT:
            yield shoots
        # Somebody with a gun and bare hands does better to keep shooting.
        if not (self.unit.find_weapon(BARE_HANDS.key) and is_marksman(self.unit)):
            move = self._then_charge(move, order.toward)
        yield move

    def _taking_cover(self, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._evade()
        elif not (self.unit.has(DUG_IN) or self.turn.moved):
            yield replace(self._move(Manoeuvre.TAKE_COVER), ask=Ask.COVER)

    def _steps(self) -> Plan:
        engaged = bool(self.battle.engaged_with(self.unit.key))
        if order := order_of(self.battle, self.unit):
            return (
                self._taking_cover(engaged=engaged) if order.cover else self._engaging(order, engaged=engaged)
            )
        return self._marksman(engaged=engaged) if is_marksman(self.unit) else self._brawler(engaged=engaged)

    def plan(self) -> Plan:
        return (step for step in self._steps() if step.manoeuvre != Manoeuvre.STAY or step.ask != Ask.NOTHING)
