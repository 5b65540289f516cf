"""Exact odds of an attack, from the numbers that its dice use. icepool is slow to load: import this late."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import comb

from icepool import Die, d, d6

from engine.data.dice import Dice
from engine.data.numbers import Number
from engine.procedures.allocation import ALLOCATION, Blows, Squad
from engine.procedures.numbers import ToHarm, ToHit

# Past this many dice to wound, or this many PF at stake, the odds would hold up a page.
MOST_DICE = 60
MOST_AT_STAKE = 120
# And past this many dice, against a squad whose models save differently.
MOST_DICE_SHARED_OUT = 16

_SIXTH = Fraction(1, 6)
# Two counts ride in one number, with the wounds that allow no save as its ten thousands.
_UNSAVABLE = 10_000


def _die(dice: Dice) -> Die[int]:
    return (dice.count @ d(dice.sides) + dice.bonus).clip(1, None)


def _attacks(to_hit: ToHit) -> Die[int]:
    return to_hit.models @ _die(to_hit.attacks.value)


def _by_face(to_harm: ToHarm, plain: Die[int], unsavable: Die[int]) -> tuple[Die[int], Die[int]]:
    """What comes of one ordinary hit, and of one critical hit."""
    critical = unsavable if to_harm.allows_no_save else plain
    need = to_harm.wound.value
    roll = d6.reroll(range(1, need), depth=1) if to_harm.wound_rerolls else d6
    hit = roll.map(lambda face: critical if face >= to_harm.critical_wound else plain if face >= need else 0)
    own = critical if to_harm.wounds_critically else plain if to_harm.wounds_plainly else hit
    return hit.simplify(), (own + to_harm.extra_hits.value @ hit).simplify()


def _wounds(to_hit: ToHit, to_harm: ToHarm, plain: Die[int], unsavable: Die[int]) -> Die[int]:
    """The sum over the attack's wounds, when each counts as one of those two."""
    hit, critical = _by_face(to_harm, plain, unsavable)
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


def _fails(save: Number | None) -> Die[int]:
    return d6.map(lambda face: int(save is None or face < save.value))


def _chances(die: Die[int]) -> dict[int, Fraction]:
    return {amount: Fraction(ways, die.denominator()) for amount, ways in die.items() if ways}


def _shared_out(to_hit: ToHit, to_harm: ToHarm, squad: Squad) -> dict[int, Fraction]:
    damage = tuple(_chances(_die(to_harm.damage.value)).items())
    past_extra_save = _chances(_fails(to_harm.extra_save))[1]
    lost: dict[int, Fraction] = defaultdict(Fraction)
    for both, chance in _chances(_wounds(to_hit, to_harm, Die([1]), Die([_UNSAVABLE]))).items():
        blows = Blows(both % _UNSAVABLE, both // _UNSAVABLE, damage, past_extra_save)
        for amount, likelihood in ALLOCATION.handlers[squad.rule].chances(squad, blows).items():
            lost[amount] += chance * likelihood
    return {amount: chance for amount, chance in sorted(lost.items()) if chance}


def exact_damage(to_hit: ToHit, to_harm: ToHarm) -> dict[int, Fraction]:
    """The chance of each number of wounds lost by the whole unit, however long that takes."""
    if to_harm.squad:
        return _shared_out(to_hit, to_harm, to_harm.squad)
    damage, deaths = _die(to_harm.damage.value), list(accumulate(to_harm.wounds, initial=0))

    @cache
    def after_a_blow(lost: int) -> Die[int]:
        return (damage + lost).clip(None, next((death for death in deaths if death > lost), lost))

    plain = _fails(to_harm.save) * _fails(to_harm.extra_save)
    unsaved = _wounds(to_hit, to_harm, plain.simplify(), Die([1])).clip(None, deaths[-1]).simplify()
    after: list[Die[int]] = [Die([0])]
    for _ in range(unsaved.max_outcome()):
        after.append(after[-1].map(after_a_blow, star=False))
    return _chances(unsaved.map(dict(enumerate(after))))


@lru_cache(maxsize=512)
def damage_odds(to_hit: ToHit, to_harm: ToHarm) -> dict[int, Fraction] | None:
    """As `exact_damage`, or None past the limits. The result is shared: do not change it."""
    dice = to_hit.models * to_hit.attacks.value.highest * (1 + to_harm.extra_hits.value)
    at_stake = min(sum(to_harm.wounds), dice * to_harm.damage.value.highest)
    most = MOST_DICE_SHARED_OUT if to_harm.squad else MOST_DICE
    return exact_damage(to_hit, to_harm) if dice <= most and at_stake <= MOST_AT_STAKE else None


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
