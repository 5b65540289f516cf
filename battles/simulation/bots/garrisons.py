"""Going into the mission's buildings, manning their walls, coming out, and shooting at them."""

from collections.abc import Iterator

from battles.simulation.bots.aims import Aims, wounds_left
from battles.simulation.indoors import gap_to, loophole
from battles.simulation.manoeuvres import best_spot, come_out, way_in
from battles.simulation.survey import chance, mean
from battles.simulation.table import Table
from battles.simulation.terrain import Inches
from engine.behaviours.ground import post_of, unguarded
from engine.behaviours.targets import guns_of, is_marksman
from engine.data.commands import Use
from engine.data.sheet import Weapon
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.moves import ENTER, GO_OUT, MAN_THE_WALLS, no_room
from engine.modules.buildings.shot_rolls import SHOOT, Shot
from engine.modules.buildings.town import ON_THE_WALLS, address
from engine.procedures.movement import allowance


def foes_in(table: Table, unit: Unit, number: int) -> list[Unit]:
    return [one for one in town.occupants(table.battle, number) if one.side != unit.side and not one.lurking]


def _worth_manning(table: Table, unit: Unit, number: int, guns: list[Weapon]) -> bool:
    """No foe is inside, and there is a place on the walls from which it would have a target."""
    battle = table.battle
    full = not unit.has(ON_THE_WALLS) and no_room(battle, unit, number, ON_THE_WALLS)
    if full or not guns or foes_in(table, unit, number):
        return False
    post = table.at[unit.key] if unit.has(ON_THE_WALLS) else loophole(table, unit, number)
    reach = max(table.range_of(unit, gun) for gun in guns)
    return any(
        table.terrain.seen_from(post)[table.at[foe.key]]
        and table.terrain.gap(post, table.at[foe.key]) <= reach
        for foe in battle.foes(unit)
        if not battle.engaged_with(foe.key)
    )


def enter(table: Table, unit: Unit, number: int) -> Iterator[Use]:
    entering = Use(ENTER, unit.key, choice=str(number))
    if table.allows(entering):
        door = way_in(table, unit, number, allowance(table.battle, unit))
        if door is not None:
            table.heading[unit.key] = door
            yield entering


def man_the_walls(table: Table, key: str, guns: list[Weapon]) -> Iterator[Use]:
    """Those of the building that it is in, or of one that its move can enter."""
    for number in table.survey.buildings:
        unit = table.battle.units[key]
        if address(unit) in (0, number) and _worth_manning(table, unit, number, guns):
            yield from enter(table, unit, number)
            yield Use(MAN_THE_WALLS, key, choice=str(number))


def holds_the_walls(table: Table, unit: Unit, guns: list[Weapon]) -> bool:
    return unit.has(ON_THE_WALLS) and _worth_manning(table, unit, address(unit), guns)


def go_out(table: Table, unit: Unit, scores: Inches) -> Iterator[Use]:
    leaving = Use(GO_OUT, unit.key, choice=str(address(unit)))
    if table.allows(leaving):
        come_out(table, unit, scores)
        table.heading[unit.key] = best_spot(table, unit, allowance(table.battle, unit), scores)
        yield leaving


def take_the_walls(table: Table, key: str) -> Iterator[Use]:
    """An enemy that would rather shoot does so from a building, unless an objective needs it."""
    battle, unit = table.battle, table.battle.units[key]
    if (
        table.survey.buildings
        and is_marksman(unit)
        and not (post_of(battle, unit) or unguarded(battle, unit))
    ):
        yield from man_the_walls(table, key, guns_of(unit))


def _debris_gain(aims: Aims, gun: Weapon, number: int) -> float:
    """As `Aims.gain`, for the foes that debris would destroy."""
    battle, shot = aims.table.battle, Shot(aims.unit.key, gun.key, number)
    hit, harm = shot.to_hit(battle), shot.to_harm(battle)
    damages = chance(harm.wound.value) * (chance(hit.need.value) if hit.need else 1)
    debris = 1 - (1 - damages) ** (mean(hit.attacks.value) * hit.models)
    foes = foes_in(aims.table, aims.unit, number)
    prize = sum(aims.want(foe) * wounds_left(foe) / (wounds_left(foe) + 2) for foe in foes)
    return float(debris * chance(town.building(battle, number).debris_on) * prize)


def bombardment(aims: Aims, at_least: float) -> Use | None:
    """The best shot at a building that has foes and no friend in it, if it promises more than that."""
    table, unit = aims.table, aims.unit
    gains = {}
    for number in table.survey.buildings:
        if 0 < len(foes_in(table, unit, number)) == len(town.occupants(table.battle, number)):
            for gun in aims.loaded():
                shot = Use(SHOOT, unit.key, weapon=gun.key, choice=str(number))
                if gap_to(table, unit.key, number) <= table.range_of(unit, gun) and table.allows(shot):
                    gains[shot] = _debris_gain(aims, gun, number)
    return max((shot for shot in gains if gains[shot] > at_least), key=gains.__getitem__, default=None)
