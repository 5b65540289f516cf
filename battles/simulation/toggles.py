"""Keeping the engine's toggles in step with the board, as people do at a table."""

from functools import partial

from battles.simulation.gaits import in_the_air
from battles.simulation.stakes import on_points
from battles.simulation.table import Table
from battles.simulation.terrain import HIGH_GROUND
from engine.data.base import Side
from engine.data.commands import Mark, Near, Within
from engine.data.prompts import Strike
from engine.data.unit import NEAR_ALLY
from engine.modules.open_missions.points import IN_ENEMY_ZONE
from engine.modules.terrain_classes import SOFT_COVER
from engine.procedures.engagement import objectives
from engine.rules.auras import auras
from engine.rules.terrain import ELEVATED, HALF_HIDDEN


def _mark(table: Table, key: str, rule: str, on: bool) -> None:
    unit = table.battle.units[key]
    if unit.has(rule) != on and unit.in_play and not table.battle.ending:
        table.send(Mark(key, rule, on))


def mark_height(table: Table, key: str) -> None:
    _mark(table, key, ELEVATED, table.terrain.heights[table.at[key]] >= HIGH_GROUND)


def _mark_company(table: Table) -> None:
    battle = table.battle
    if battle.house_rules.reroll_near_ally:
        squad = [unit for unit in battle.on_table if unit.side == Side.SQUAD]
        for unit in squad:
            if unit.character:
                here, others = table.at[unit.key], [table.at[one.key] for one in squad if one is not unit]
                _mark(table, unit.key, NEAR_ALLY, any(map(partial(table.terrain.touching, here), others)))


def _mark_auras(table: Table) -> None:
    for aura in list(auras(table.battle)):
        units = table.battle.on_table
        bearers = [unit.key for unit in units if unit.profile == aura.bearer.profile]
        for unit in filter(aura.could_reach, units):
            within = any(table.gap(bearer, unit.key) <= aura.ability.radius for bearer in bearers)
            if within != aura.reaches(unit) and table.allows(command := Within(unit.key, aura.key, within)):
                table.send(command)


def _mark_place(table: Table, key: str) -> None:
    """Between shots, a unit is half hidden if it is so from the nearest foe."""
    unit = table.battle.units[key]
    for marker in objectives(table.battle):
        if (near := table.at_hand(key, table.spot_of(marker.key))) != (key in marker.near):
            table.send(Near(key, marker.key, near))
    mark_height(table, key)
    if table.terrain.classed:
        inside = bool(table.terrain.features.inside[table.at[key]])
        _mark(table, key, SOFT_COVER, inside and not in_the_air(table.battle, unit))
    if on_points(table.battle):
        _mark(table, key, IN_ENEMY_ZONE, bool(table.survey.in_zone[unit.side.other][table.at[key]]))
    if foes := table.nearest_foes(unit):
        _mark(table, key, HALF_HIDDEN, table.half_hidden(key, foes[0].key))


def _mark_contacts(table: Table, key: str) -> None:
    """A charge engages every foe that it ends beside, but for those in the air or behind a wall."""
    terrain, here = table.terrain, table.at[key]
    for foe in table.battle.foes(table.battle.units[key]):
        there = table.at[foe.key]
        new = terrain.touching(here, there) and foe.key not in table.battle.engaged_with(key)
        apart = table.address(key) != table.address(foe.key) or in_the_air(table.battle, foe)
        if new and not (apart or terrain.rough_between(here, there)):
            table.send(Near(key, foe.key, True))


def after_moves(table: Table, moved: list[str], charged: list[str]) -> None:
    for key in dict.fromkeys(moved):
        if table.battle.units[key].in_play:
            _mark_place(table, key)
            if key in charged:
                _mark_contacts(table, key)
    _mark_company(table)
    _mark_auras(table)


def mark_shot(table: Table, strike: Strike) -> None:
    """Sets cover and height as this shooter sees them."""
    shooter, target = strike.attacker, strike.target
    _mark(table, target, HALF_HIDDEN, table.half_hidden(target, shooter))
    heights = table.terrain.heights
    above = heights[table.at[shooter]] - heights[table.at[target]] >= HIGH_GROUND
    if above:
        _mark(table, target, ELEVATED, False)
    if above or not table.battle.units[target].has(ELEVATED):
        _mark(table, shooter, ELEVATED, above)
