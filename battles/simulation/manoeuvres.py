"""Choosing where a move ends, and moving the units that follow an instruction."""

import numpy as np
from msgspec.structs import replace

from battles.simulation.bots.groups import firing_limit
from battles.simulation.sight import has_a_line
from battles.simulation.table import Table
from battles.simulation.terrain import AT_HAND, BASE, Inches, Mask, Spot
from engine.data.prompts import Ask, Instruction, Manoeuvre
from engine.data.unit import Unit
from engine.procedures.engagement import objectives

# Scores are in inches: a unit gives up this much ground for cover.
COVER = 1.5
_TRIES = 5
_WATCHED = 5


def best_spot(table: Table, unit: Unit, inches: float, scores: Inches, *, climbing: bool = False) -> Spot:
    """The best that it can reach and that is out of engagement, passing no foe if a good one allows that."""
    terrain, here = table.terrain, table.at[unit.key]
    climbing = climbing and table.may_climb(unit)
    free = table.paths.reachable(here, inches, climbing=climbing) & table.vacant(unit.key)
    for foe in table.battle.foes(unit):
        if table.gap(unit.key, foe.key) <= inches + 6:
            free &= ~terrain.around(table.at[foe.key])
    spots = free.nonzero()[0]
    # Between equals, the shorter walk.
    order = (table.paths.walks(here)[spots] / 1000 - scores[spots]).argsort(kind="stable")
    ranked: list[Spot] = spots[order[: _TRIES * 3 : 3]].tolist()
    safe = (spot for spot in ranked if not table.passes(unit.key, spot))
    # Only a PG's move can name those that it passes, so anybody else stays rather than pass.
    return next(safe, ranked[0] if ranked and unit.character else here)


def cover_from(table: Table, foe: Unit) -> Mask:
    return table.terrain.cover_from(table.at[foe.key])


def approach(table: Table, spot: Spot) -> Inches:
    """Scores that rise toward the spot, and are level within 1" of it."""
    scores = -table.paths.walks(spot)
    scores[table.terrain.around(spot, AT_HAND)] = 0
    return scores


def _find_a_view(table: Table, unit: Unit, told: Instruction, foes: list[Unit]) -> Inches:
    targets = [foe for foe in foes if foe.key in told.among][:_WATCHED] or foes[:1]
    views = np.any([table.terrain.view_of(table.at[foe.key], told.within) for foe in targets], axis=0)
    nearest = table.at[targets[0].key]
    cover = cover_from(table, foes[0]) * COVER
    if (views & table.paths.reachable(table.at[unit.key], told.inches, climbing=True)).any():
        return np.asarray(views * 100 + cover)
    # With no target yet, it keeps an objective in sight as it advances.
    overlooks = np.zeros_like(views)
    for marker in objectives(table.battle):
        overlooks |= table.terrain.view_of(table.spot_of(marker.key), told.within)
    return np.asarray(approach(table, nearest) + cover + overlooks * COVER * 2)


def _take_cover(table: Table, unit: Unit, foes: list[Unit]) -> Inches:
    terrain, here = table.terrain, table.at[unit.key]
    walks = table.paths.walks(here) + ~terrain.shelters * 1e6
    refuge = int(np.argmin(walks)) if terrain.shelters.any() else table.survey.homes[unit.side]
    screened = cover_from(table, foes[0]) if foes else terrain.shelters
    return np.asarray(terrain.shelters * 100 + screened * 10 - table.paths.walks(refuge))


def _scores(table: Table, unit: Unit, told: Instruction) -> Inches | None:
    foes = table.nearest_foes(unit)
    match told.manoeuvre:
        case Manoeuvre.TAKE_COVER:
            return _take_cover(table, unit, foes)
        case Manoeuvre.GO_TO:
            return approach(table, table.spot_of(told.toward))
        case Manoeuvre.SEIZE:
            return np.asarray(
                np.max([approach(table, table.spot_of(key)) for key in told.objectives], axis=0)
            )
        case Manoeuvre.BREAK_AWAY:
            return table.terrain.distances(table.at[told.toward])
        case Manoeuvre.CLOSE_IN if foes:
            scores = approach(table, table.at[foes[0].key])
            # Cover is not worth a longer charge.
            far = scores < -(told.within + BASE)
            return np.asarray(scores + (cover_from(table, foes[0]) & far) * COVER)
        case Manoeuvre.FIND_A_VIEW if foes:
            return _find_a_view(table, unit, told, foes)
    return None


def _found(table: Table, told: Instruction, foe: str) -> bool:
    if told.ask == Ask.SIGHT:
        return table.gap(told.unit, foe) <= told.within and has_a_line(table, told.unit, foe)
    near = table.gap(told.unit, foe) <= told.within + 6
    return near and table.landing(told.unit, foe)[1] <= told.within


def _carry_out(table: Table, unit: Unit, told: Instruction) -> tuple[str, ...]:
    if told.inches and (scores := _scores(table, unit, told)) is not None:
        table.at[unit.key] = best_spot(table, unit, told.inches, scores, climbing=True)
    if told.ask == Ask.COVER:
        return (unit.key,) if table.terrain.shelters[table.at[unit.key]] else ()
    for rank in told.ranks:
        for foe in sorted(rank, key=lambda key: table.gap(unit.key, key)):
            if _found(table, told, foe):
                return (foe,)
    return ()


def follow(table: Table, told: Instruction) -> tuple[str, ...]:
    """Moves the unit, and answers what the instruction asks."""
    unit = table.battle.units[told.unit]
    table.heading.pop(unit.key, None)
    limit = firing_limit(table, unit, told.within) if told.ask == Ask.SIGHT else None
    if limit is None or limit >= told.inches:
        return _carry_out(table, unit, told)

    # It keeps within its gun's limit if that finds a target, and otherwise goes all the way and holds fire.
    start = table.at[unit.key]
    if limit and (target := _carry_out(table, unit, replace(told, inches=limit))):
        return target
    table.at[unit.key] = start
    _carry_out(table, unit, told)
    return ()
