"""What a difficulty means."""

from collections import Counter
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from engine.data.setup import Wave
from engine.planning import scaled_count
from skirmish.data import HEAVY, TROOPER, Band, Difficulty

WRITTEN_FOR = 5


class Level(NamedTuple):
    """One difficulty. The enemies are counted for a squad of `WRITTEN_FOR`, and scale with it."""

    cards: int
    troopers: int
    heavies: int


LEVELS = {
    Difficulty.EASY: Level(cards=2, troopers=5, heavies=1),
    Difficulty.FAIR: Level(cards=3, troopers=6, heavies=1),
    Difficulty.DEADLY: Level(cards=4, troopers=6, heavies=2),
}


def draw_waves(band: Band, level: Level, squad: int, random: Random) -> tuple[Wave, ...]:
    """Brawlers and Marksmen in equal numbers, with the odd one left to chance."""
    counts: Counter[str] = Counter()
    for rank, count in ((TROOPER, level.troopers), (HEAVY, level.heavies)):
        keys = [profile.key for profile in band.profiles if rank in profile.keywords]
        random.shuffle(keys)
        counts.update(islice(cycle(keys), scaled_count(count, WRITTEN_FOR, squad)))
    return tuple(Wave(profile.key, counts[profile.key]) for profile in band.profiles if counts[profile.key])
