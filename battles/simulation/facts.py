"""Geometry's answers to what the engine asks of the table."""

from battles.simulation.indoors import gap_to, lying_by
from battles.simulation.sight import facts_of_the_ground, facts_of_the_line
from battles.simulation.table import Table
from engine.core.steps import top
from engine.data.commands import Split
from engine.data.prompts import CROSSING, GAP, HALF_RANGE, RUBBLE, Fact, Pick, Purpose, Question, Throw, Topic
from engine.modules.buildings.shots import AimAtBuilding
from engine.modules.height_sight import TERRAIN
from engine.modules.off_table.arrival import FROM_RESERVE
from engine.modules.open_assault.distance import DIFFICULT_GROUND
from engine.modules.open_assault.distance import FROM_RESERVE as CHARGE_FROM_RESERVE
from engine.modules.terrain_classes import FEATURE
from engine.procedures.attack import Aim
from engine.procedures.charge_range import LONGEST_GAP
from engine.procedures.numbers import facts_of
from engine.rules.auras import AURA
from engine.rules.weapon_abilities import STATIONARY


def _of_a_charge(table: Table, throw: Throw) -> dict[str, int]:
    spot, inches = table.landing(throw.unit, throw.target)
    table.heading[throw.unit] = spot
    asked = [fact.unit for fact in throw.facts if fact.name == CROSSING]
    paths = table.charge_paths(throw.unit, throw.target)
    table.stops = table.passes(throw.unit, spot, asked, paths) if asked else {}
    asks_the_ground = any(fact.name == DIFFICULT_GROUND for fact in throw.facts)
    difficult = asks_the_ground and table.terrain.rough_along(paths.route(table.at[throw.unit], spot))
    return {
        DIFFICULT_GROUND: int(difficult),
        CHARGE_FROM_RESERVE: int(table.battle.units[throw.unit].has(FROM_RESERVE)),
        GAP: min(inches, LONGEST_GAP),
        RUBBLE: int(table.terrain.rough_between(spot, table.at[throw.target])),
        **{Fact(CROSSING, unit=foe).key: 1 for foe in table.stops},
    }


def _of_an_attack(table: Table, throw: Throw) -> dict[str, int]:
    """The models of a unit stand together, so they all attack. Every move is recorded."""
    if isinstance(step := top(table.battle), AimAtBuilding):
        unit, shot = table.battle.units[throw.unit], step.shot
        near = gap_to(table, unit.key, shot.number) * 2 <= table.range_of(unit, unit.weapon(shot.weapon))
        return {STATIONARY: 1, HALF_RANGE: int(near)}
    if (strike := throw.strike) is None:
        return {}
    asked, unit = {fact.name for fact in throw.facts}, table.battle.units[strike.attacker]
    facts = facts_of_the_line(table, unit.key, strike.target) if TERRAIN in asked else {}
    if FEATURE in asked:
        facts |= facts_of_the_ground(table, unit.key, strike.target)
    if STATIONARY in asked:
        facts[STATIONARY] = 1
    if HALF_RANGE in asked:
        reach = table.range_of(unit, unit.weapon(strike.weapon))
        facts[HALF_RANGE] = int(table.gap(unit.key, strike.target) * 2 <= reach)
    return facts


def measure(table: Table, throw: Throw) -> dict[str, int]:
    """The facts of an opening throw that differ from those that it offers."""
    measured = _of_a_charge(table, throw) if throw.purpose == Purpose.CHARGE else _of_an_attack(table, throw)
    return {f.key: measured[f.key] for f in throw.facts if measured.get(f.key, f.value) != f.value}


def by_ammunition(table: Table, key: str) -> bool:
    return any(table.at_hand(key, spot) for spot in table.survey.ammunition)


def answer(table: Table, question: Question) -> int:
    key = question.unit
    if question.topic == Topic.AMMUNITION:
        return int(by_ammunition(table, key))
    if question.topic == Topic.REACHES and key in table.heading:
        return int(table.paths.walks(table.at[key])[table.heading[key]] <= question.inches)
    return question.likely


def found(table: Table, pick: Pick) -> str:
    """The objective that a search turns up."""
    return next(
        (key for key in lying_by(table, table.address(pick.unit)) if key in pick.among), pick.among[0]
    )


def in_area(table: Table, pick: Pick, card: str) -> tuple[str, ...]:
    """The units with any part of their base in the area."""
    distances = table.terrain.distances(table.areas[card])
    return tuple(key for key in pick.among if distances[table.at[key]] <= pick.inches + 0.5)


def around(table: Table, pick: Pick) -> tuple[str, ...]:
    """An aura lies around every unit of its bearer's profile."""
    battle = table.battle
    profile = battle.units[pick.unit].profile
    centres = [u.key for u in battle.on_table if u.profile == profile] if pick.rule == AURA else [pick.unit]
    return tuple(key for key in pick.among if any(table.gap(one, key) <= pick.inches for one in centres))


def splits(table: Table) -> list[Split]:
    """Of the guns that go along with a declared shot, those that fall short hold back."""
    step, said = top(table.battle), []
    for strike in step.along(table.battle) if isinstance(step, Aim) else ():
        unit = table.battle.units[strike.attacker]
        if strike.target and (gun := unit.weapon(strike.weapon)).ranged:
            gap, reach = table.gap(unit.key, strike.target), table.range_of(unit, gun)
            measured = {HALF_RANGE: int(gap * 2 <= reach), STATIONARY: 1}
            if table.terrain.classed:
                measured |= facts_of_the_ground(table, unit.key, strike.target)
            asked = {
                fact.key: measured[fact.key]
                for fact in facts_of(table.battle, strike)
                if fact.key in measured
            }
            if gap > reach or asked:
                said.append(Split(gun.key) if gap > reach else Split(gun.key, strike.target, asked))
    return said
