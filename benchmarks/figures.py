import math
from collections.abc import Collection
from typing import NamedTuple


class Size(NamedTuple):
    """Of a run of `make bench`."""

    most_taps: int = 250
    veteran_stages: int = 8
    career_stages: int = 100
    late_entries: int = 2000
    early_battles: int = 6
    # In each of those. An attack and its undo add three entries, so it cannot stay early for long.
    attacks: int = 5
    costed_taps: int = 20
    games: int = 400
    # Of the long work.
    archive_stages: int = 60
    missions: int = 50
    units: int = 450
    pictures: tuple[tuple[str, tuple[int, int]], ...] = (
        ("JPEG", (9248, 6936)),
        ("PNG", (8000, 8000)),
        ("WEBP", (4096, 4096)),
    )
    crowded_seconds: float = 30


def percentile_ms(seconds: Collection[float], percent: int) -> float:
    """By nearest rank, so that it is a time that something really took."""
    return round(sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1] * 1000, 1)
