"""A sheet's values in the format's notation: 6" 4/4 🩸6 and so on."""

from collections.abc import Iterable
from typing import TypeVar

from engine.data.stats import NO_SAVE, SheetValue, Stat

T = TypeVar("T")


def written(value: object, unit: str) -> str:
    """No die shows a 7, so a roll that would need one is a dash."""
    return "–" if unit.startswith("+") and isinstance(value, int) and value >= NO_SAVE else f"{value}{unit}"


def grouped(parts: Iterable[tuple[SheetValue, T]]) -> list[list[T]]:
    """Each part by itself, but for Strength and Toughness, which are written as one."""
    groups: list[list[T]] = []
    for value, part in parts:
        if value.stat != Stat.TOUGHNESS:
            groups.append([])
        groups[-1].append(part)
    return groups


def stat_line(numbers: Iterable[tuple[SheetValue, int]]) -> str:
    parts = ((value, value.sign + written(n, value.unit)) for value, n in numbers if not value.is_absent(n))
    return " ".join(map("/".join, grouped(parts)))
