"""What each kind of unit does in its turn. A plan is read afresh from the state after every answer."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from engine.behaviours.abilities import ability_steps
from engine.behaviours.ground import post_of, unguarded
from engine.behaviours.guns import point_blank, searches
from engine.behaviours.orders import DUG_IN, order_of
from engine.behaviours.targets import Ranks, blade_for, by_distance, is_marksman, melee_target
from engine.behaviours.walls import behind_walls, building_of, go_through_the_wall, ways_in
from engine.core.dispatch import permitted
from engine.core.play import Play
from engine.data.base import Side
from engine.data.battle import Battle, Phase
from engine.data.commands import Attack, Charge, Evade, Move, Order
from engine.data.prompts import Ask, Instruction, Manoeuvre
from engine.data.setup import Marker
from engine.data.sheet import BARE_HANDS
from engine.data.unit import Unit
from engine.procedures.charge import charge_numbers
from engine.procedures.movement import allowance

Plan = Iterator[Instruction]


def after(battle: Battle, move: Instruction) -> Battle:
    """The battle once that move is made, which may change what the unit can attack."""
    if not move.inches:
        return battle
    play = Play(battle)
    play.change_turn(moved=True)
    if move.leaves:
        go_through_the_wall(play, move.unit, 0)
    return play.battle


class Planner:
    """Works out a unit's next instruction. `battle` is in its open turn, with nothing pending."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        assert battle.turn is not None
        self.battle, self.unit, self.turn = battle, unit, battle.turn

    def _told(self, manoeuvre: Manoeuvre, toward: str = "") -> Instruction:
        return Instruction(self.unit.key, (self.unit.key,), manoeuvre, toward=toward)

    def _stays_indoors(self, manoeuvre: Manoeuvre, toward: str) -> bool:
        """What it wants is in the building that it is in."""
        battle = self.battle
        if not (here := building_of(battle, self.unit)) or manoeuvre == Manoeuvre.BREAK_AWAY:
            return False
        sought = (foe for foe in battle.foes(self.unit) if toward in ("", foe.key))
        return manoeuvre == Manoeuvre.TAKE_COVER or any(building_of(battle, foe) == here for foe in sought)

    def _move(self, manoeuvre: Manoeuvre, toward: str = "") -> Instruction:
        battle, unit = self.battle, self.unit
        if not permitted(battle, Move(unit.key)) or self._stays_indoors(manoeuvre, toward):
            return self._told(Manoeuvre.STAY)
        return replace(
            self._told(manoeuvre, toward), inches=allowance(battle, unit), leaves=building_of(battle, unit)
        )

    def _shots(self, move: Instruction, first: str = "") -> Plan:
        """The move comes with the first gun's question. With nothing to shoot at there is no step."""
        if self.turn.phase > Phase.SHOOT:
            return
        battle = after(self.battle, move)
        for within, ranks, indoors in searches(battle, battle.units[self.unit.key], first):
            yield replace(move, ask=Ask.SIGHT, within=within, ranks=ranks, indoors=tuple(indoors.items()))
            move = self._told(Manoeuvre.STAY)

    def _storm(self, move: Instruction, toward: str = "") -> Plan:
        sought = (foe for foe in self.battle.foes(self.unit) if toward in ("", foe.key))
        if move.inches and not move.leaves and (ways := ways_in(self.battle, self.unit, sought)):
            yield replace(move, ask=Ask.WAY_IN, ranks=(tuple(ways),), indoors=tuple(ways.items()))

    def _then_charge(self, move: Instruction, first: str = "") -> Instruction:
        battle = after(self.battle, move)
        unit = battle.units[self.unit.key]
        foes = [foe for foe in battle.foes(unit) if permitted(battle, Charge(unit.key, foe.key))]
        groups = ([foe for foe in foes if foe.key == first], [foe for foe in foes if foe.key != first])
        ranks: Ranks = tuple(by_distance(battle, group) for group in groups if group)
        reach = charge_numbers(battle, unit).longest
        return replace(move, ask=Ask.REACH, within=reach, ranks=ranks) if ranks and reach else move

    def _fight(self) -> Plan:
        target = melee_target(self.battle, self.unit)
        blade = blade_for(self.battle, self.unit, target.key)
        if point_blank(self.battle, self.unit, target.key):
            yield self._told(Manoeuvre.POINT_BLANK, target.key)
        if blade and permitted(self.battle, Attack(self.unit.key, blade.key, target.key)):
            yield self._told(Manoeuvre.FIGHT, target.key)

    def _evade(self) -> Plan:
        if permitted(self.battle, Evade(self.unit.key)):
            yield self._told(Manoeuvre.EVADE, self.battle.engaged_with(self.unit.key)[0])

    def _shut_out(self) -> bool:
        """Every foe is in a building that it cannot enter."""
        battle, unit = self.battle, self.unit
        foes = battle.foes(unit)
        return all(behind_walls(battle, unit, [foe]) for foe in foes) and not ways_in(battle, unit, foes)

    def _brawler(self, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._fight()
            return
        move = self._move(Manoeuvre.CLOSE_IN)
        yield from self._shots(move) if self._shut_out() else self._storm(move)
        yield self._then_charge(move)

    def _marksman(self, *, engaged: bool) -> Plan:
        if engaged:
            yield from self._evade()
            yield from self._fight()
            return
        if self.turn.evaded:
            move = self._move(Manoeuvre.BREAK_AWAY, self.turn.evaded)
        else:
            yield from self._shots(self._told(Manoeuvre.STAY))
            move = self._move(Manoeuvre.FIND_A_VIEW)
        yield from self._shots(move)
        yield move

    def _guarding(self, post: Marker) -> Plan:
        """It charges nobody but a foe at the same objective."""
        stay = self._told(Manoeuvre.STAY)
        charge = self._then_charge(stay)
        rivals = tuple(key for key in charge.among if key in post.near)
        if rivals and not is_marksman(self.unit):
            yield replace(charge, ranks=(rivals,))
        else:
            yield from self._shots(stay)

    def _seizing(self, objectives: tuple[str, ...]) -> Plan:
        move = self._move(Manoeuvre.SEIZE)
        move = replace(move, objectives=objectives) if move.inches else move
        if is_marksman(self.unit):
            yield from self._shots(move)
            yield move
        else:
            yield self._then_charge(move)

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
        # Somebody with a gun and bare hands does better to keep shooting.
        closes = not (self.unit.find_weapon(BARE_HANDS.key) and is_marksman(self.unit))
        if move.leaves and not order.toward:
            yield from self._shots(self._told(Manoeuvre.STAY))
        if closes:
            yield from self._storm(move, order.toward)
        yield from self._shots(move, order.toward)
        yield self._then_charge(move, order.toward) if closes else move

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
        if not engaged and not self.turn.evaded and self.unit.side == Side.ENEMY:
            if post := post_of(self.battle, self.unit):
                return self._guarding(post)
            if (free := unguarded(self.battle, self.unit)) and not self.turn.moved:
                return self._seizing(free)
        return self._marksman(engaged=engaged) if is_marksman(self.unit) else self._brawler(engaged=engaged)

    def plan(self) -> Plan:
        steps = chain(ability_steps(self.battle, self.unit), self._steps())
        return (step for step in steps if step.manoeuvre != Manoeuvre.STAY or step.ask != Ask.NOTHING)
