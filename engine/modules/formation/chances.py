"""Exact odds for models that take wounds one after another."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from engine.procedures.allocation import Blows, Chances, Exposed


def after_a_wound(lost: Chances, models: Sequence[Exposed], blows: Blows, *, savable: bool) -> Chances:
    """One more wound falls on the first of these models that still stands."""
    deaths = list(accumulate(model.wounds for model in models))
    after: dict[int, Fraction] = defaultdict(Fraction)
    for so_far, chance in lost.items():
        model, death = next(((m, d) for m, d in zip(models, deaths, strict=True) if d > so_far), (None, 0))
        fails = Fraction(0) if model is None else blows.fails(model.save) if savable else Fraction(1)
        after[so_far] += chance * (1 - fails)
        for damage, likelihood in blows.damage if fails else ():
            after[min(so_far + damage, death)] += chance * fails * likelihood
    return after


@lru_cache(maxsize=1024)
def falling_on(models: tuple[Exposed, ...], blows: Blows) -> Chances:
    lost: Chances = {0: Fraction(1)}
    for wound in range(blows.unsavable + blows.savable):
        lost = after_a_wound(lost, models, blows, savable=wound >= blows.unsavable)
    return lost


def summed(one: Chances, other: Chances) -> Chances:
    total: dict[int, Fraction] = defaultdict(Fraction)
    for amount, chance in one.items():
        for more, likelihood in other.items():
            total[amount + more] += chance * likelihood
    return total
