"""Exact odds of an attack, from the numbers that its dice use. icepool is slow to load: import this late."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import comb

from icepool import Die, Vector, d, d6

from engine.data.dice import Dice
from engine.data.numbers import Modifier, Number, highest_face
from engine.data.stats import NO_SAVE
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
    return sum((d(sides) for sides in dice.each), Die([dice.bonus])).clip(1, None)


def _d6(need: int, rerolls: Sequence[Modifier]) -> Die[int]:
    again = range(1, min(need, highest_face(rerolls) + 1))
    return d6.reroll(again, depth=1) if again else d6


def _attacks(to_hit: ToHit) -> Die[int]:
    return to_hit.models @ _die(to_hit.attacks.value)


def _by_face(to_harm: ToHarm, plain: Die[int], unsavable: Die[int]) -> tuple[Die[int], Die[int]]:
    """What comes of one ordinary hit, and of one critical hit."""
    critical = unsavable if to_harm.allows_no_save else plain
    need = to_harm.wound.value
    roll, extra = _d6(need, to_harm.wound_rerolls), to_harm.extra_hit_dice
    hit = roll.map(lambda face: critical if face >= to_harm.critical_wound else plain if face >= need else 0)
    own = critical if to_harm.wounds_critically else plain if to_harm.wounds_plainly else hit
    return hit.simplify(), (own + (_die(extra) if extra.count else extra.bonus) @ hit).simplify()


def _wounds(to_hit: ToHit, to_harm: ToHarm, plain: Die[int], unsavable: Die[int]) -> Die[int]:
    """The sum over the attack's wounds, when each counts as one of those two."""
    hit, critical = _by_face(to_harm, plain, unsavable)
    if to_hit.need is None:
        return _attacks(to_hit) @ hit
    need, spare, rerolls = to_hit.need.value, to_hit.spare_dice.value, to_hit.rerolls.value
    success = Die([hit] * (6 - need) + [critical]).simplify()
    fresh = d6.map(lambda face: success if face >= need else 0).simplify()
    if not (spare or rerolls):
        first = _d6(need, to_hit.miss_rerolls)
        return _attacks(to_hit) @ first.map(lambda face: success if face >= need else 0).simplify()
    is_critical = Die([0] * (6 - need) + [1])

    @cache
    def given(attacks: int, successes: int, again: int) -> Die[int]:
        if successes <= attacks:
            return successes @ success + again @ fresh
        # Hits are dropped too, and the ordinary ones go first.
        criticals = (successes @ is_critical).clip(None, attacks)
        return criticals.map(lambda kept: kept @ critical + (attacks - kept) @ hit)

    def thrown(attacks: int) -> Die[int]:
        def outcome(low: int, other: int) -> Die[int]:
            return given(attacks, attacks + spare - low - other, _thrown_again(to_hit, low, other))

        return _misses(attacks + spare, need, highest_face(to_hit.miss_rerolls)).map(outcome, star=True)

    return _attacks(to_hit).map(thrown)


def _misses(dice: int, need: int, low: int) -> Die[Vector[int]]:
    """How many dice miss with a face of `low` or less, and how many with a higher one."""
    return dice @ d6.map(lambda face: Vector((face < need and face <= low, low < face < need)))


def _thrown_again(to_hit: ToHit, low: int, other: int) -> int:
    """The lowest dice are dropped first. `low` misses are all thrown again, and so many of the `other`."""
    spare = to_hit.spare_dice.value
    kept_low, kept = max(0, low - spare), max(0, low + other - spare)
    return kept_low + min(to_hit.rerolls.value, kept - kept_low)


def _fails(save: Number | None, rerolls: Sequence[Modifier] = ()) -> Die[int]:
    if save is None or save.value >= NO_SAVE:
        return Die([1])
    return _d6(save.value, rerolls).map(lambda face: int(face < save.value))


def _damage(to_harm: ToHarm) -> Die[int]:
    """What one unsaved wound costs, after the wounds that are ignored."""
    damage = _die(to_harm.damage.value)
    return (damage @ _fails(to_harm.ignore_wounds)).simplify() if to_harm.ignore_wounds else damage


def _chances(die: Die[int]) -> dict[int, Fraction]:
    return {amount: Fraction(ways, die.denominator()) for amount, ways in die.items() if ways}


def _shared_out(to_hit: ToHit, to_harm: ToHarm, squad: Squad) -> dict[int, Fraction]:
    damage, again = tuple(_chances(_damage(to_harm)).items()), highest_face(to_harm.save_rerolls)
    past_extra_save = _chances(_fails(to_harm.extra_save, to_harm.save_rerolls))[1]
    lost: dict[int, Fraction] = defaultdict(Fraction)
    for both, chance in _chances(_wounds(to_hit, to_harm, Die([1]), Die([_UNSAVABLE]))).items():
        blows = Blows(both % _UNSAVABLE, both // _UNSAVABLE, damage, past_extra_save, again)
        for amount, likelihood in ALLOCATION.handlers[squad.rule].chances(squad, blows).items():
            lost[amount] += chance * likelihood
    return {amount: chance for amount, chance in sorted(lost.items()) if chance}


def _after_an_attack(lost: Die[int], to_hit: ToHit, to_harm: ToHarm) -> Die[int]:
    damage, deaths = _damage(to_harm), list(accumulate(to_harm.wounds, initial=0))

    @cache
    def after_a_blow(so_far: int) -> Die[int]:
        return (damage + so_far).clip(None, next((death for death in deaths if death > so_far), so_far))

    plain = _fails(to_harm.save, to_harm.save_rerolls) * _fails(to_harm.extra_save, to_harm.save_rerolls)
    unsaved = _wounds(to_hit, to_harm, plain.simplify(), Die([1]))
    unsaved = unsaved.clip(None, None if to_harm.ignore_wounds else deaths[-1]).simplify()
    after = [lost]
    for _ in range(unsaved.max_outcome()):
        after.append(after[-1].map(after_a_blow, star=False))
    return unsaved.map(dict(enumerate(after)))


def exact_damage(to_hit: ToHit, to_harm: ToHarm, *along: tuple[ToHit, ToHarm]) -> dict[int, Fraction]:
    """The chance of each number of wounds lost by the whole unit, however long that takes.

    `along` are further weapons at the same target, whose models must then all save alike.
    """
    if to_harm.squad:
        assert not along
        return _shared_out(to_hit, to_harm, to_harm.squad)
    lost: Die[int] = Die([0])
    for aim, harm in ((to_hit, to_harm), *along):
        lost = _after_an_attack(lost, aim, harm)
    return _chances(lost)


@lru_cache(maxsize=512)
def damage_odds(to_hit: ToHit, to_harm: ToHarm, *along: tuple[ToHit, ToHarm]) -> dict[int, Fraction] | None:
    """As `exact_damage`, or None past the limits. The result is shared: do not change it."""
    attacks = ((to_hit, to_harm), *along)
    dice = [
        aim.models * aim.attacks.value.highest * (1 + harm.extra_hit_dice.highest) for aim, harm in attacks
    ]
    worst = sum(count * harm.damage.value.highest for count, (_aim, harm) in zip(dice, attacks, strict=True))
    shared_out = any(harm.squad for _aim, harm in attacks)
    most = MOST_DICE_SHARED_OUT if shared_out else MOST_DICE
    if sum(dice) > most or min(sum(to_harm.wounds), worst) > MOST_AT_STAKE or (shared_out and along):
        return None
    return exact_damage(to_hit, to_harm, *along)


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


def _no_one_comes_again(attacks: int, need: int, to_hit: ToHit) -> Fraction:
    """Every 1 is dropped or thrown again, so only a second throw can leave one."""
    spare, low = to_hit.spare_dice.value, highest_face(to_hit.miss_rerolls)
    if not (spare or to_hit.rerolls.value):
        return (1 - _SIXTH * Fraction(min(low, need - 1), 6)) ** attacks
    misses = _misses(attacks + spare, need, low)
    safe = sum(ways * (1 - _SIXTH) ** _thrown_again(to_hit, *both) for both, ways in misses.items())
    return Fraction(safe, misses.denominator())


@lru_cache(maxsize=512)
def friendly_fire_odds(*weapons: ToHit) -> Fraction:
    """The chance that at least one natural 1 to hit is kept."""
    safe = Fraction(1)
    for aim in weapons:
        if aim.need:
            attacks, need = _attacks(aim), aim.need.value
            each = (
                ways * _no_one_comes_again(n, need, aim)
                if aim.miss_rerolls
                else ways * _no_one_is_kept(n, need, aim.spare_dice.value, aim.rerolls.value)
                for n, ways in attacks.items()
            )
            safe *= Fraction(sum(each), attacks.denominator())
    return 1 - safe
