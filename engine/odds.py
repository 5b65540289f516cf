"""Exact odds of an attack, from the numbers that its dice use. icepool is slow to load: import this late."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import comb

from icepool import Die, d, d6

from engine.data.dice import Dice
from engine.procedures.numbers import ToHarm, ToHit

# Past this many dice to wound, or this many PF at stake, the odds would hold up a page.
MOST_DICE = 60
MOST_AT_STAKE = 120

_SIXTH = Fraction(1, 6)


def _die(dice: Dice) -> Die[int]:
    return (dice.count @ d(dice.sides) + dice.bonus).clip(1, None)


def _attacks(to_hit: ToHit) -> Die[int]:
    return to_hit.models @ _die(to_hit.attacks.value)


def _unsaved_by_face(to_harm: ToHarm) -> tuple[Die[int], Die[int]]:
    """The unsaved wounds that come of one ordinary hit, and of one critical hit."""
    plain = d6.map(lambda face: int(face < to_harm.save.value))
    critical = Die([1]) if to_harm.allows_no_save else plain
    need = to_harm.wound.value
    roll = d6.reroll(range(1, need), depth=1) if to_harm.wound_rerolls else d6
    hit = roll.map(lambda face: critical if face >= to_harm.critical_wound else plain if face >= need else 0)
    own = critical if to_harm.wounds_critically else plain if to_harm.wounds_plainly else hit
    return hit.simplify(), (own + to_harm.extra_hits.value @ hit).simplify()


def _unsaved(to_hit: ToHit, to_harm: ToHarm) -> Die[int]:
    hit, critical = _unsaved_by_face(to_harm)
    if to_hit.need is None:
        return _attacks(to_hit) @ hit
    need, spare, rerolls = to_hit.need.value, to_hit.spare_dice.value, to_hit.rerolls.value
    success = Die([hit] * (6 - need) + [critical]).simplify()
    fresh = d6.map(lambda face: success if face >= need else 0).simplify()
    if not (spare or rerolls):
        return _attacks(to_hit) @ fresh
    missed = d6.map(lambda face: int(face < need))
    is_critical = Die([0] * (6 - need) + [1])

    def given(attacks: int, misses: int) -> Die[int]:
        successes = attacks + spare - misses
        if misses >= spare:
            return successes @ success + min(rerolls, misses - spare) @ fresh
        # Hits are dropped too, and the ordinary ones go first.
        criticals = (successes @ is_critical).clip(None, attacks)
        return criticals.map(lambda kept: kept @ critical + (attacks - kept) @ hit)

    return _attacks(to_hit).map(lambda n: ((n + spare) @ missed).map(lambda misses: given(n, misses)))


def exact_damage(to_hit: ToHit, to_harm: ToHarm) -> dict[int, Fraction]:
    """PF lost over the whole unit, to its chance, however long that takes."""
    damage, deaths = _die(to_harm.damage.value), list(accumulate(to_harm.wounds, initial=0))

    @cache
    def after_a_blow(lost: int) -> Die[int]:
        return (damage + lost).clip(None, next((death for death in deaths if death > lost), lost))

    unsaved = _unsaved(to_hit, to_harm).clip(None, deaths[-1]).simplify()
    after: list[Die[int]] = [Die([0])]
    for _ in range(unsaved.max_outcome()):
        after.append(after[-1].map(after_a_blow, star=False))
    lost = unsaved.map(dict(enumerate(after)))
    return {amount: Fraction(ways, lost.denominator()) for amount, ways in lost.items() if ways}


@lru_cache(maxsize=512)
def damage_odds(to_hit: ToHit, to_harm: ToHarm) -> dict[int, Fraction] | None:
    """As `exact_damage`, or None past the limits. The result is shared: do not change it."""
    dice = to_hit.models * to_hit.attacks.value.highest * (1 + to_harm.extra_hits.value)
    at_stake = min(sum(to_harm.wounds), dice * to_harm.damage.value.highest)
    return exact_damage(to_hit, to_harm) if dice <= MOST_DICE and at_stake <= MOST_AT_STAKE else None


def _exactly(count: int, dice: int, chance: Fraction) -> Fraction:
    return comb(dice, count) * chance**count * (1 - chance) ** (dice - count)


def _no_one_is_kept(attacks: int, need: int, spare: int, rerolls: int) -> Fraction:
    """The lowest dice are dropped and the next lowest misses re-rolled, so that many 1s can be shed."""
    dice, shed, safe = attacks + spare, spare + rerolls, Fraction(0)
    for ones in range(min(shed, dice) + 1):
        rest, other_miss = dice - ones, Fraction(need - 2, 5)
        few = {ones + n: _exactly(n, rest, other_miss) for n in range(min(shed - ones, rest + 1))}
        misses = few | {shed: 1 - sum(few.values(), Fraction(0))}
        again = sum(chance * (1 - _SIXTH) ** max(0, n - spare) for n, chance in misses.items())
        safe += _exactly(ones, dice, _SIXTH) * again
    return safe


@lru_cache(maxsize=512)
def friendly_fire_odds(to_hit: ToHit) -> Fraction:
    """The chance that at least one natural 1 to hit is kept."""
    if to_hit.need is None:
        return Fraction(0)
    attacks, dice = _attacks(to_hit), (to_hit.need.value, to_hit.spare_dice.value, to_hit.rerolls.value)
    safe = sum(ways * _no_one_is_kept(n, *dice) for n, ways in attacks.items())
    return 1 - Fraction(safe, attacks.denominator())
