from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.rolling import Rolling, nerve_tests, taken_up, tell_roll
from engine.core.steps import Asking
from engine.core.values import modifiers
from engine.data.battle import Battle
from engine.data.commands import Answer, Choose, Reply
from engine.data.dice import Roll
from engine.data.numbers import Modifier, Number
from engine.data.prompts import Pick, Purpose, Question, Strike, Throw, Topic
from engine.data.stats import NO_SAVE, Stat
from engine.procedures.harm import Suffering
from engine.procedures.numbers import damage_of, query_of, save_need

FRIENDLY_FIRE = "friendly_fire"


def allies_at_risk(battle: Battle, strike: Strike) -> tuple[str, ...]:
    if not battle.units[strike.attacker].weapon(strike.weapon).ranged:
        return ()
    return tuple(key for key in battle.engaged_with(strike.target) if key != strike.attacker)


class CountOnes(Asking, frozen=True, tag="count_ones"):
    """Asks how many 1s fell, after a result was given with no dice."""

    follows = True

    strike: Strike
    allies: tuple[str, ...]
    dice: int

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.ONES, self.strike.attacker, (self.strike.attacker,), high=self.dice, likely=0)

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Answer) and reply.value:
            play.push(StrayShots(self.strike, self.allies, reply.value))


class StrayShots(Asking, frozen=True, tag="stray_shots"):
    follows = True

    strike: Strike
    allies: tuple[str, ...]
    count: int

    def _living(self, battle: Battle) -> tuple[str, ...]:
        return tuple(key for key in self.allies if battle.units[key].in_play)

    def waits(self, battle: Battle) -> bool:
        return len(self._living(battle)) > 1

    def prompt(self, battle: Battle) -> Pick:
        return Pick(Topic.FRIENDLY_FIRE, self.strike.attacker, (self.strike.attacker,), self._living(battle))

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Choose):
            play.push(replace(self, allies=reply.units))

    def run(self, play: Play) -> None:
        for ally in self._living(play.battle):
            step = StraySaves if play.battle.house_rules.friendly_fire_save else StrayDamage
            play.push(step(replace(self.strike, target=ally), self.count))


class StraySaves(Rolling, frozen=True, tag="stray_saves"):
    follows = True

    strike: Strike
    count: int

    def _need(self, battle: Battle) -> Number:
        ally = Query(battle, battle.units[self.strike.target])
        return save_need(query_of(battle, self.strike), ally, cover=False)

    def waits(self, battle: Battle) -> bool:
        need = self._need(battle)
        alive = battle.units[self.strike.target].in_play
        return alive and need.value < NO_SAVE and not nerve_tests(need.modifiers)

    def run(self, play: Play) -> None:
        tests = nerve_tests(self._need(play.battle).modifiers)
        play.push(*tests, self if tests else StrayDamage(self.strike, self.count))

    def prompt(self, battle: Battle) -> Throw:
        ally, shooter = self.strike.target, self.strike.attacker
        need = self._need(battle)
        return Throw(
            Purpose.SAVE, ally, self.count, (ally, shooter), need=need, target=shooter, rule=FRIENDLY_FIRE
        )

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        rerolls = modifiers(Query(play.battle, play.unit(self.strike.target)), Stat.SAVE_REROLLS)
        return taken_up(roll, self._need(play.battle).value, rerolls)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        saved = roll.successes(self._need(play.battle).value)
        tell_roll(play, throw, roll, saved)
        if saved < self.count:
            play.push(StrayDamage(self.strike, self.count - saved))


class StrayDamage(Rolling, frozen=True, tag="stray_damage"):
    follows = True

    strike: Strike
    count: int

    def waits(self, battle: Battle) -> bool:
        alive = battle.units[self.strike.target].in_play
        return alive and damage_of(query_of(battle, self.strike)).value.count > 0

    def prompt(self, battle: Battle) -> Throw:
        dice = damage_of(query_of(battle, self.strike)).value
        shooter = self.strike.attacker
        throw = Throw(Purpose.DAMAGE, shooter, self.count * dice.count, (shooter,), dice.sides)
        return replace(throw, target=self.strike.target, group=dice.count, rule=FRIENDLY_FIRE)

    def _deal(self, play: Play, blows: list[int]) -> None:
        Suffering(self.strike.target, tuple(blows), self.strike.attacker, FRIENDLY_FIRE).start(play)

    def run(self, play: Play) -> None:
        self._deal(play, damage_of(query_of(play.battle, self.strike)).value.totals(self.count))

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        blows = damage_of(query_of(play.battle, self.strike)).value.totals(self.count, roll.faces)
        tell_roll(play, throw, roll, sum(blows))
        self._deal(play, blows)
