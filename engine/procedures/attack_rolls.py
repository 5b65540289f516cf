"""The throws of an attack, in order: attacks, hit, wound, save, damage."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import Any, ClassVar

from msgspec.structs import replace

from engine.core.hooks import THREW, WOUNDED, Query
from engine.core.play import Play
from engine.core.rolling import Rolling, taken_up, tell_roll
from engine.core.steps import top
from engine.core.values import modifiers
from engine.data.battle import Battle, Thrown
from engine.data.commands import Reply, Result
from engine.data.dice import Dice, Roll
from engine.data.events import Kind
from engine.data.numbers import Modifier, Number, number, total
from engine.data.prompts import MODELS, Purpose, Strike, Throw
from engine.data.stats import NO_SAVE, Stat
from engine.procedures.allocation import allocation_for, queue_of
from engine.procedures.engagement import engage, reveal
from engine.procedures.friendly_fire import CountOnes, StrayShots, allies_at_risk
from engine.procedures.harm import Suffering, ignore_need, wounds_in_order
from engine.procedures.numbers import (
    ToHit,
    attacks_of,
    critical_wound,
    damage_of,
    extra_hit_dice,
    extra_save,
    hit_need,
    query_of,
    save_need,
    to_hit,
    toughness_of,
    wound_need,
)

OPPORTUNITY = "opportunity"


class AttackRoll(Rolling, frozen=True):
    follows = True
    # The hit dice are yet to be told, so a result given now may hide 1s.
    before_hits: ClassVar[bool] = False

    strike: Strike

    def possible(self, battle: Battle) -> bool:
        return battle.units[self.strike.attacker].in_play and battle.units[self.strike.target].in_play

    def waits(self, battle: Battle) -> bool:
        return self.possible(battle)

    def to_hit(self, battle: Battle) -> ToHit:
        return to_hit(query_of(battle, self.strike))

    def throw(self, purpose: Purpose, count: int, **more: Any) -> Throw:
        unit, other = self.strike.attacker, self.strike.target
        seats: tuple[str, ...] = (unit,)
        if purpose == Purpose.SAVE:
            unit, other, seats = other, unit, (other, unit)
        return Throw(purpose, unit, count, seats, target=other, strike=self.strike, takes_result=True, **more)

    def mark_hit(self, play: Play) -> None:
        reveal(play, self.strike.target)
        if self.strike.reaction == OPPORTUNITY:
            engage(play, self.strike.attacker, self.strike.target)

    def having_hit(self, battle: Battle) -> "AttackRoll":
        """What is asked once somebody has said that the attack hit, and no more. It can no longer miss."""
        return self

    def harm(self, battle: Battle, blows: list[int], models: Sequence[int] = ()) -> Suffering:
        strike = self.strike
        weapon = battle.units[strike.attacker].weapon(strike.weapon)
        among = models or queue_of(battle, battle.units[strike.target], weapon)
        return Suffering(strike.target, tuple(blows), strike.attacker, among=tuple(among), strike=strike)

    def deal(self, play: Play, blows: list[int], models: Sequence[int] = ()) -> None:
        """Damage that was given as the result, which nothing reduces any further."""
        replace(self.harm(play.battle, [], models), through=tuple(blows)).run(play)

    def blows(self, battle: Battle) -> range:
        """How many of its attacks may yet get through."""
        raise NotImplementedError

    def losses(self, battle: Battle) -> list[int]:
        """The numbers of PF that the target may yet lose."""
        query, blows = query_of(battle, self.strike), self.blows(battle)
        deaths = list(accumulate(wounds_in_order(battle, battle.units[self.strike.target], query.weapon)))
        damage, lost, possible = damage_of(query).value, {0}, set[int]()
        least = 0 if ignore_need(Query(battle, battle.units[self.strike.target])) else max(1, damage.lowest)
        for dealt in range(blows.stop):
            possible |= lost if dealt in blows else set()
            if lost == {deaths[-1]}:
                return sorted(possible | lost)
            ends = ((so_far, next((death for death in deaths if death > so_far), so_far)) for so_far in lost)
            lost = {min(so_far + n, end) for so_far, end in ends for n in range(least, damage.highest + 1)}
        return sorted(possible)

    def can_deal(self, battle: Battle, result: Result) -> bool:
        """Whether there may be blows enough for the models in the queue and for those apart."""
        query = query_of(battle, self.strike)
        wounds = wounds_in_order(battle, battle.units[self.strike.target], query.weapon)
        losses = [*wounds[: result.slain], result.damage or 0, *(lost for _model, lost in result.apart)]
        return sum(ceil(lost / damage_of(query).value.highest) for lost in losses) < self.blows(battle).stop

    def answer(self, play: Play, reply: Reply) -> None:
        if reply == Result(success=True):
            # It only reveals the target, and the attack stays open.
            self.mark_hit(play)
            play.push(self.having_hit(play.battle))
        else:
            super().answer(play, reply)

    def _saves_again(self, battle: Battle, lost: int) -> "RollSaves | None":
        """What a Reroll throws after a result: the fewest failed saves that could have cost so much."""
        saves = RollSaves(self.strike, ceil(lost / damage_of(query_of(battle, self.strike)).value.highest))
        return saves if saves.waits(battle) else None

    def ask_for_ones(self, play: Play) -> None:
        """With no faces, only the thrower knows whether a shot into a melee went astray."""
        aim = self.to_hit(play.battle)
        if self.before_hits and aim.need and (allies := allies_at_risk(play.battle, self.strike)):
            play.push(CountOnes(self.strike, allies, aim.models * aim.attacks.value.highest))

    def take_result(self, play: Play, result: Result) -> None:
        strike, battle = self.strike, play.battle
        aim, target = self.to_hit(battle), play.unit(strike.target)
        hit = result.success or not self.before_hits or aim.need is None
        wounds = wounds_in_order(battle, target, play.unit(strike.attacker).weapon(strike.weapon))
        blows = [*wounds[: result.slain], result.damage or 0]
        self.ask_for_ones(play)
        play.tell(Kind.RESULT_GIVEN, strike.attacker, strike.target, purpose=Purpose.HIT, success=hit)
        if hit:
            self.mark_hit(play)
            again = self._saves_again(battle, min(sum(blows), sum(wounds))) if target.character else None
            THREW.fire(play, strike.target, Thrown(self.throw(Purpose.SAVE, 1), step=again))
        if result.success:
            self.deal(play, blows)
        for model, lost in result.apart:
            self.deal(play, [lost], [model - 1])


def first_roll(battle: Battle, strike: Strike) -> AttackRoll:
    query = query_of(battle, strike)
    dice = attacks_of(query).value
    if dice.count:
        return RollAttacks(strike)
    return _after_attacks(strike, query, sum(dice.totals(query.facts.get(MODELS, 1))))


def roll_asked(battle: Battle, strike: Strike) -> AttackRoll:
    step = top(battle)
    return step if isinstance(step, AttackRoll) else first_roll(battle, strike)


def _after_attacks(strike: Strike, query: Query, attacks: int) -> AttackRoll:
    return RollWounds(strike, attacks) if modifiers(query, Stat.AUTO_HIT) else RollHits(strike, attacks)


class RollAttacks(AttackRoll, frozen=True, tag="roll_attacks"):
    before_hits = True

    has_hit: bool = False

    def having_hit(self, battle: Battle) -> AttackRoll:
        return replace(self, has_hit=True)

    def blows(self, battle: Battle) -> range:
        aim = self.to_hit(battle)
        return RollHits(self.strike, aim.models * aim.attacks.value.highest).blows(battle)

    def waits(self, battle: Battle) -> bool:
        return self.possible(battle) and self.to_hit(battle).attacks.value.count > 0

    def run(self, play: Play) -> None:
        if self.possible(play.battle):
            play.push(first_roll(play.battle, self.strike))

    def prompt(self, battle: Battle) -> Throw:
        aim = self.to_hit(battle)
        dice = aim.attacks.value
        return self.throw(
            Purpose.ATTACKS, aim.models * dice.count, sides=dice.sides, group=dice.count, has_hit=self.has_hit
        )

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        aim = self.to_hit(play.battle)
        attacks = sum(aim.attacks.value.totals(aim.models, roll.faces))
        tell_roll(play, throw, roll, attacks)
        if aim.need is None:
            self.mark_hit(play)
        following = _after_attacks(self.strike, query_of(play.battle, self.strike), attacks)
        play.push(following.having_hit(play.battle) if self.has_hit else following)


def misses_again(play: Play, query: Query, roll: Roll, need: int) -> tuple[Modifier, Sequence[int]] | None:
    """The misses that are thrown again. A re-roll of so many dice goes to those that no other takes."""
    free, counted = (
        taken_up(roll, need, modifiers(query, Stat.MISS_REROLLS)),
        modifiers(query, Stat.HIT_REROLLS),
    )
    taken = free[1] if free else ()
    if not (
        counted and query.weapon and (others := [die for die in roll.failures(need) if die not in taken])
    ):
        return free
    play.spend_this_turn(f"{counted[0].rule}:{query.unit.key}:{query.weapon.key}")
    return counted[0], [*taken, *others[: total(counted)]]


class RollHits(AttackRoll, frozen=True, tag="roll_hits"):
    before_hits = True

    attacks: int
    has_hit: bool = False

    def having_hit(self, battle: Battle) -> AttackRoll:
        """One die that hit needs no face, unless a 6 would do more."""
        if self.attacks == 1 and not self.criticals_matter(battle):
            return RollWounds(self.strike, 1)
        return replace(self, has_hit=True)

    def blows(self, battle: Battle) -> range:
        query = query_of(battle, self.strike)
        extra = extra_hit_dice(modifiers(query, Stat.EXTRA_HITS)).highest if hit_need(query) else 0
        return range(self.attacks * (1 + extra) + 1)

    def prompt(self, battle: Battle) -> Throw:
        query = query_of(battle, self.strike)
        need = hit_need(query)
        spare = number(0, modifiers(query, Stat.SPARE_HIT_DICE)).value if need else 0
        return self.throw(Purpose.HIT, self.attacks + spare, need=need, spare=spare, has_hit=self.has_hit)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        return (
            misses_again(play, query_of(play.battle, self.strike), roll, throw.need.value)
            if throw.need
            else None
        )

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        hits = max(roll.successes(throw.need.value if throw.need else 1), int(self.has_hit))
        tell_roll(play, throw, roll, hits)
        if (ones := roll.faces.count(1)) and (allies := allies_at_risk(play.battle, self.strike)):
            play.push(StrayShots(self.strike, allies, ones))
        if not hits:
            return
        self.mark_hit(play)
        sixes = roll.faces.count(6)
        play.push(self.with_criticals(play.battle, hits, sixes) if sixes else RollWounds(self.strike, hits))

    def criticals_matter(self, battle: Battle) -> bool:
        return self.with_criticals(battle, 1, 1) != RollWounds(self.strike, 1)

    def with_criticals(self, battle: Battle, hits: int, sixes: int) -> AttackRoll:
        query = query_of(battle, self.strike)
        critical = sixes if modifiers(query, Stat.CRITICAL_WOUNDS_CRITICALLY) else 0
        plain = sixes if modifiers(query, Stat.CRITICAL_WOUNDS_PLAINLY) and not critical else 0
        extra, rest = extra_hit_dice(modifiers(query, Stat.EXTRA_HITS)), hits - critical - plain
        if extra.count and sixes:
            return RollExtraHits(self.strike, sixes, extra, rest, plain, critical)
        return RollWounds(self.strike, rest + sixes * extra.bonus, plain, critical)


class RollExtraHits(AttackRoll, frozen=True, tag="roll_extra_hits"):
    """The dice that each of the `sixes` adds to the hits. The rest is as in `RollWounds`."""

    sixes: int
    dice: Dice
    hits: int
    plain: int
    critical: int

    def _then(self, extra: int) -> "RollWounds":
        return RollWounds(self.strike, self.hits + extra, self.plain, self.critical)

    def blows(self, battle: Battle) -> range:
        return self._then(self.sixes * self.dice.highest).blows(battle)

    def prompt(self, battle: Battle) -> Throw:
        dice = self.dice
        return self.throw(Purpose.EXTRA_HITS, self.sixes * dice.count, sides=dice.sides, group=dice.count)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        extra = sum(self.dice.totals(self.sixes, roll.faces))
        tell_roll(play, throw, roll, extra)
        play.push(self._then(extra))


class RollWounds(AttackRoll, frozen=True, tag="roll_wounds"):
    """The wound roll. `plain` and `critical` count the wounds that need no roll."""

    hits: int
    plain: int = 0
    critical: int = 0

    def blows(self, battle: Battle) -> range:
        unsavable = self.critical * self.criticals_matter(battle)
        sure = RollSaves(self.strike, self.plain + self.critical - unsavable, unsavable).blows(battle)
        return range(sure.start, sure.stop + self.hits)

    def waits(self, battle: Battle) -> bool:
        return self.hits > 0 and self.possible(battle)

    def prompt(self, battle: Battle) -> Throw:
        query = query_of(battle, self.strike)
        return self.throw(Purpose.WOUND, self.hits, need=wound_need(query, toughness_of(query)))

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        rerolls = modifiers(query_of(play.battle, self.strike), Stat.WOUND_REROLLS)
        return taken_up(roll, throw.need.value, rerolls) if throw.need else None

    def criticals_matter(self, battle: Battle) -> bool:
        return bool(modifiers(query_of(battle, self.strike), Stat.CRITICAL_ALLOWS_NO_SAVE))

    def go_on(self, play: Play, wounds: int = 0, criticals: int = 0) -> None:
        wounds += self.plain + self.critical
        if not wounds:
            return
        unsavable = self.critical + criticals if self.criticals_matter(play.battle) else 0
        WOUNDED.fire(play, self.strike.target, self.strike)
        if allocation := allocation_for(play.battle, play.unit(self.strike.target)):
            allocation.share(play, self.strike, wounds - unsavable, unsavable)
        else:
            play.push(RollSaves(self.strike, wounds - unsavable, unsavable))

    def run(self, play: Play) -> None:
        if self.possible(play.battle):
            self.go_on(play)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        self.mark_hit(play)
        wounds = roll.successes(throw.need.value if throw.need else 1)
        tell_roll(play, throw, roll, wounds)
        matter = wounds and self.criticals_matter(play.battle)
        self.go_on(
            play, wounds, roll.successes(critical_wound(query_of(play.battle, self.strike))) if matter else 0
        )


class RollSaves(AttackRoll, frozen=True, tag="roll_saves"):
    """The saving throw.

    With `models` it is only the part of the attack that falls on those, so it takes no result.
    """

    wounds: int
    unsavable: int = 0
    models: tuple[int, ...] = ()

    def need(self, battle: Battle) -> Number | None:
        allocation = allocation_for(battle, battle.units[self.strike.target])
        if allocation and self.models:
            return allocation.save(query_of(battle, self.strike), self.models[0])
        return save_need(query_of(battle, self.strike), Query(battle, battle.units[self.strike.target]))

    def waits(self, battle: Battle) -> bool:
        need = self.need(battle) if self.wounds and self.possible(battle) else None
        return need is not None and need.value < NO_SAVE

    def prompt(self, battle: Battle) -> Throw:
        throw = self.throw(Purpose.SAVE, self.wounds, need=self.need(battle))
        return replace(throw, takes_result=False) if self.models else throw

    def blows(self, battle: Battle) -> range:
        """A wound that can be saved is sure only if no save can be made."""
        savable = self.waits(battle) or RollExtraSaves(self.strike, self.wounds).waits(battle)
        return range(self.unsavable + (0 if savable else self.wounds), self.unsavable + self.wounds + 1)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        rerolls = modifiers(Query(play.battle, play.unit(self.strike.target)), Stat.SAVE_REROLLS)
        return taken_up(roll, throw.need.value, rerolls) if throw.need else None

    def after(self, failed: int) -> AttackRoll:
        return RollExtraSaves(self.strike, failed, self.unsavable, self.models)

    def run(self, play: Play) -> None:
        if self.wounds + self.unsavable:
            play.push(self.after(self.wounds))

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        saved = roll.successes(throw.need.value if throw.need else NO_SAVE)
        tell_roll(play, throw, roll, saved)
        if self.wounds - saved + self.unsavable:
            play.push(self.after(self.wounds - saved))


class RollExtraSaves(RollSaves, frozen=True, tag="roll_extra_saves"):
    def need(self, battle: Battle) -> Number | None:
        return extra_save(Query(battle, battle.units[self.strike.target]))

    def after(self, failed: int) -> AttackRoll:
        return RollDamage(self.strike, failed + self.unsavable, self.models)


class RollDamage(AttackRoll, frozen=True, tag="roll_damage"):
    unsaved: int
    models: tuple[int, ...] = ()

    def blows(self, battle: Battle) -> range:
        return range(self.unsaved, self.unsaved + 1)

    def _dice(self, battle: Battle) -> Dice:
        return damage_of(query_of(battle, self.strike)).value

    def waits(self, battle: Battle) -> bool:
        return self.possible(battle) and self._dice(battle).count > 0

    def prompt(self, battle: Battle) -> Throw:
        dice = self._dice(battle)
        throw = self.throw(Purpose.DAMAGE, self.unsaved * dice.count, sides=dice.sides, group=dice.count)
        return replace(throw, takes_result=False) if self.models else throw

    def run(self, play: Play) -> None:
        if self.possible(play.battle):
            self.harm(play.battle, self._dice(play.battle).totals(self.unsaved), self.models).start(play)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        blows = self._dice(play.battle).totals(self.unsaved, roll.faces)
        tell_roll(play, throw, roll, sum(blows))
        self.harm(play.battle, blows, self.models).start(play)
