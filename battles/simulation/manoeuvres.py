"""Choosing where a move ends, and moving the units that follow an instruction."""

import numpy as np
from msgspec.structs import replace

from battles.simulation.bots.groups import firing_limit
from battles.simulation.indoors import free_doors, gap_to
from battles.simulation.paths import Paths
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


def _free(table: Table, unit: Unit, inches: float) -> Mask:
    """The open spots that are vacant and, as far as a move of that length goes, out of engagement."""
    free = table.vacant(unit.key) & ~table.survey.closed
    for foe in table.battle.foes(unit):
        if table.gap(unit.key, foe.key) <= inches + 6 and not table.address(foe.key):
            free &= ~table.terrain.around(table.at[foe.key])
    return free


def ranked_spots(
    table: Table, unit: Unit, inches: float, scores: Inches, paths: Paths, *, climbing: bool
) -> list[Spot]:
    """The free spots that it can reach, from the best down to the one that it is on."""
    here = table.at[unit.key]
    reachable = paths.reachable(here, inches, climbing=climbing and table.may_climb(unit))
    spots = (reachable & _free(table, unit, inches)).nonzero()[0]
    # Between equals, the shorter walk.
    order = (paths.walks(here)[spots] / 1000 - scores[spots]).argsort(kind="stable")
    ranked: list[Spot] = spots[order].tolist()
    return ranked[: ranked.index(here) + 1] if here in ranked else ranked


def best_spot(
    table: Table,
    unit: Unit,
    inches: float,
    scores: Inches,
    *,
    climbing: bool = False,
    paths: Paths | None = None,
    daring: bool = False,
) -> Spot:
    """The best that it can reach and that is out of engagement, by a way that passes no foe.

    One that is `daring` would rather pass than settle for a poor spot. Only a PG's move can be.
    """
    paths = paths or table.paths_of(unit)
    # Neighbours are much alike.
    ranked = ranked_spots(table, unit, inches, scores, paths, climbing=climbing)[::3]
    tried = ranked[:_TRIES] if daring else ranked
    safe = (spot for spot in tried if not table.passes(unit.key, spot, paths=paths))
    return next(safe, ranked[0] if ranked and daring else table.at[unit.key])


def way_in(table: Table, unit: Unit, number: int, inches: float) -> Spot | None:
    """The nearest spot by an unmanned wall that it can reach, passing no foe."""
    walks = table.paths_of(unit).walks(table.at[unit.key])
    doors = np.flatnonzero(free_doors(table, number) & _free(table, unit, inches) & (walks <= inches + 0.01))
    nearest: list[Spot] = doors[walks[doors].argsort(kind="stable")].tolist()
    return next((door for door in nearest if not table.passes(unit.key, door)), None)


def come_out(table: Table, unit: Unit, scores: Inches) -> None:
    """Puts a unit that leaves its building by the best wall, from which its move is measured."""
    doors = table.survey.buildings[table.address(unit.key)].doors & _free(table, unit, np.inf)
    if doors.any():
        table.at[unit.key] = int(np.argmax(np.where(doors, scores, -np.inf)))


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
    if (
        views
        & ~table.survey.closed
        & table.paths_of(unit).reachable(table.at[unit.key], told.inches, climbing=True)
    ).any():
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
    if number := dict(told.indoors).get(foe):
        return told.ask == Ask.SIGHT and gap_to(table, told.unit, number) <= told.within
    if told.ask == Ask.SIGHT:
        return table.gap(told.unit, foe) <= told.within and has_a_line(table, told.unit, foe)
    near = table.gap(told.unit, foe) <= told.within + 6
    return near and table.landing(told.unit, foe)[1] <= told.within


def _carry_out(table: Table, unit: Unit, told: Instruction) -> tuple[str, ...]:
    if told.ask == Ask.WAY_IN:
        for foe, number in sorted(told.indoors, key=lambda pair: table.gap(unit.key, pair[0])):
            if (door := way_in(table, unit, number, told.inches)) is not None:
                table.at[unit.key] = door
                return (foe,)
    if told.inches and (scores := _scores(table, unit, told)) is not None:
        if told.leaves:
            come_out(table, unit, scores)
        table.at[unit.key] = best_spot(table, unit, told.inches, scores, climbing=True)
    if told.ask == Ask.COVER:
        covered = table.terrain.shelters[table.at[unit.key]] or (table.address(unit.key) and not told.leaves)
        return (unit.key,) if covered else ()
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
