"""What the editor shows of a mission's enemies for each size of party."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.data import setup
from engine.data.stats import MOST_CHARACTERS
from engine.planning import MOST_ENEMIES, scaled
from missions.models import Wave

PARTY_SIZES = range(1, MOST_CHARACTERS + 1)


class Scaling(NamedTuple):
    written_for: int
    rows: list[tuple[Wave, list[int]]]
    totals: list[int]


def scaling(waves: Sequence[Wave], written_for: int, allies: int) -> Scaling:
    written = tuple(setup.Wave("", wave.count) for wave in waves)
    columns = [scaled(written, written_for, size, MOST_ENEMIES - allies) for size in PARTY_SIZES]
    rows = [(wave, [column[n].count for column in columns]) for n, wave in enumerate(waves)]
    return Scaling(written_for, rows, [sum(wave.count for wave in column) for column in columns])
