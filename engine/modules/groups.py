"""The groups in which units wait in reserve and are activated."""

from collections.abc import Iterable

from engine.core.modules import Bearer, Trait
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.unit import Unit

MOST_GROUPS = 6
GROUP = Trait("battlegroup", Bearer.UNIT, range(MOST_GROUPS + 1), 0, open=True)


def group_of(unit: Unit) -> str:
    """A unit's group: its side and its number or, with no number, its profile."""
    number = GROUP.read(unit.traits)
    return f"{unit.side.value} {number}" if number else f"{unit.side.value}/{unit.profile}"


def grouped(units: Iterable[Unit]) -> list[list[Unit]]:
    groups: dict[str, list[Unit]] = {}
    for unit in units:
        groups.setdefault(group_of(unit), []).append(unit)
    return list(groups.values())


def keys_of(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.key for unit in units)


def seats_of(battle: Battle, side: Side) -> tuple[str, ...]:
    """The units whose players may answer for a side. Any player may speak for the squad."""
    return keys_of(battle.party) if side == Side.SQUAD else ()
