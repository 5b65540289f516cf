"""A sheet's values in the format's notation: 6" 4/4 🩸6 and so on."""

from collections.abc import Iterable
from typing import TypeVar

from engine.data.stats import SheetValue, Stat

T = TypeVar("T")


def grouped(parts: Iterable[tuple[SheetValue, T]]) -> list[list[T]]:
    """Each part by itself, but for Strength and Toughness, which are written as one."""
    groups: list[list[T]] = []
    for value, part in parts:
        if value.stat != Stat.TOUGHNESS:
            groups.append([])
        groups[-1].append(part)
    return groups


def stat_line(numbers: Iterable[tuple[SheetValue, int]]) -> str:
    parts = ((value, f"{value.sign}{n}{value.unit}") for value, n in numbers if not value.is_absent(n))
    return " ".join(map("/".join, grouped(parts)))
