"""Passive abilities that reach the units nearby. People say who is within one, as they do for cover."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.core.dispatch import check, find_in_play, free_to_act, perform
from engine.core.hooks import FORESTALLS, TURN_BEGAN, Family, rule
from engine.core.play import Play
from engine.core.rolling import NerveTest
from engine.core.shock import shock
from engine.core.steps import Asking
from engine.data.abilities import OWN_CLASS, Ability, Reach
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Choose, Reply, Seat, Within
from engine.data.effects import Effect, Lasting, concerns_a_weapon, defends
from engine.data.events import Kind
from engine.data.prompts import Pick, Strike, Topic
from engine.data.refusals import Code, insist
from engine.data.unit import Unit
from engine.procedures.engagement import witness
from engine.procedures.powers import harm_and_heal
from engine.rules.effects import SUSTAINED, plug_in_effects

AURA = rule("aura", "ABIL-4", Family.SHEET_ABILITY)


class Aura:
    """The aura of all the units of one profile, which never adds to itself. `bearer` is the first."""

    def __init__(self, bearer: Unit, held: Attached, ability: Ability) -> None:
        self.bearer, self.held, self.ability, self.key = bearer, held, ability, bearer.ability_key(held)

    def could_reach(self, unit: Unit) -> bool:
        """Its bearers have it by themselves, or else are not its targets."""
        return unit.profile != self.bearer.profile and self.ability.side_for(self.bearer.side) in (
            None,
            unit.side,
        )

    def reaches(self, unit: Unit) -> bool:
        return any(held.source == self.key for held in unit.rules)


def auras(battle: Battle) -> Iterator[Aura]:
    seen = set()
    for unit in battle.units.values():
        for held in unit.abilities if unit.in_play else ():
            if held.ability and held.ability.is_aura and unit.ability_key(held) not in seen:
                seen.add(unit.ability_key(held))
                yield Aura(unit, held, held.ability)


def _find(battle: Battle, key: str) -> Aura | None:
    return next((aura for aura in auras(battle) if aura.key == key), None)


def _is_there(battle: Battle, held: Attached) -> bool:
    aura = _find(battle, held.source)
    if aura and aura.held.rule == OWN_CLASS and aura.bearer.nerve is False:
        return not shock(battle, aura.bearer)
    return aura is not None


SUSTAINED[AURA] = _is_there
plug_in_effects(AURA)


def _shock_tests(battle: Battle, unit: Unit, needed: Callable[[Effect], bool]) -> list[NerveTest]:
    """Those due from the shocked characters whose class gives the unit such an effect (SHOCK-3)."""
    given = (held for held in unit.rules if held.rule == AURA and any(map(needed, held.effects)))
    found = (_find(battle, held.source) for held in given)
    bearers = (aura.bearer for aura in found if aura and aura.held.rule == OWN_CLASS)
    return [NerveTest(bearer.key) for bearer in bearers if bearer.nerve is None and shock(battle, bearer)]


def _tested_for_an_attack(battle: Battle, strike: Strike) -> NerveTest | None:
    attacker, target = battle.units[strike.attacker], battle.units[strike.target]
    if not (attacker.has(AURA) or target.has(AURA)):
        return None
    tests = _shock_tests(battle, attacker, concerns_a_weapon) + _shock_tests(battle, target, defends)
    return next(iter(tests), None)


def _outside_attacks(effect: Effect) -> bool:
    return isinstance(effect, Lasting) and not (concerns_a_weapon(effect) or defends(effect))


@TURN_BEGAN.on(AURA)
def _tested_for_a_turn(play: Play, unit: Unit, _held: Attached, _round: int) -> None:
    """A move is not declared, so nothing later would call for the test."""
    tests = _shock_tests(play.battle, unit, _outside_attacks)
    play.push(*(test for test in tests if test not in play.battle.stack))


FORESTALLS.append(_tested_for_an_attack)


def _set_within(play: Play, key: str, aura: Aura, *, on: bool) -> None:
    given = replace(Attached.of(aura.ability.power(aura.bearer.side)), rule=AURA, source=aura.key)
    others = tuple(held for held in play.unit(key).rules if held.source != aura.key)
    play.change(key, rules=(*others, given) if on else others)
    if on and aura.bearer.key in play.battle.units:
        witness(play, aura.bearer.key, aura.held)


class MeasureAura(Asking, frozen=True, tag="measure_aura"):
    """An aura that harms or heals is measured as each round starts, around all its bearers at once."""

    unit: str
    aura: str

    def _reached(self, battle: Battle) -> tuple[Aura, list[Unit]] | None:
        aura = _find(battle, self.aura)
        if aura is None or aura.bearer.key != self.unit:
            return None
        return aura, [unit for unit in battle.on_table if aura.could_reach(unit)]

    def waits(self, battle: Battle) -> bool:
        return bool((reached := self._reached(battle)) and reached[1])

    def prompt(self, battle: Battle) -> Pick:
        reached = self._reached(battle)
        assert reached
        ability, among = reached[0].ability, tuple(unit.key for unit in reached[1])
        pick = Pick(Topic.AROUND, self.unit, (self.unit,), among, many=True)
        within = tuple(unit.key for unit in reached[1] if reached[0].reaches(unit))
        return replace(pick, inches=ability.radius, label=ability.name, rule=AURA, ticked=within)

    def run(self, play: Play) -> None:
        self.answer(play, Choose())

    def answer(self, play: Play, reply: Reply) -> None:
        if not (isinstance(reply, Choose) and (reached := self._reached(play.battle))):
            return
        aura, units = reached
        for unit in units:
            _set_within(play, unit.key, aura, on=unit.key in reply.units)
        bearers = [unit for unit in play.battle.on_table if unit.profile == aura.bearer.profile]
        touched = [*map(play.unit, reply.units), *([] if aura.ability.reach == Reach.FOES else bearers)]
        harm_and_heal(play, aura.ability.power(aura.bearer.side), touched, self.unit)


def open_auras(battle: Battle, seat: Seat, unit: Unit) -> list[Aura]:
    """The auras that this seat knows of, and that could reach the unit."""
    return [
        aura
        for aura in auras(battle)
        if aura.could_reach(unit)
        and battle.knows(seat, aura.bearer.key)
        and aura.held in battle.known_abilities(seat, aura.bearer)
    ]


@check.register
def _check(command: Within, battle: Battle, seat: Seat) -> None:
    unit = find_in_play(battle, command.unit)
    insist(seat.runs(unit.key) or (seat.units and unit.side == Side.ENEMY), Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)
    insist(any(aura.key == command.aura for aura in open_auras(battle, seat, unit)), Code.UNKNOWN)


@perform.register
def _perform(command: Within, play: Play) -> None:
    aura = _find(play.battle, command.aura)
    assert aura
    play.also_in_the_past(lambda then: _set_within(then, command.unit, aura, on=command.on), command.unit)
    play.tell(Kind.MARKED, command.unit, rule=AURA, label=aura.ability.name, success=command.on)
    if (unit := free_to_act(play.battle)) and unit.key == command.unit:
        play.push(*_shock_tests(play.battle, unit, _outside_attacks))
