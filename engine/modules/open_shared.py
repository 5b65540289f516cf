"""What `open_movement` and `open_assault` both use. It switches nothing on."""

from engine.core.hooks import VALUE, Query
from engine.core.play import Play
from engine.core.rolling import Rolling, tell_roll
from engine.core.values import modifiers, skill_of, value
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Turn
from engine.data.commands import Result
from engine.data.dice import Roll
from engine.data.events import Kind
from engine.data.numbers import Number, total
from engine.data.prompts import Purpose, Throw
from engine.data.stats import NO_SAVE, Stat
from engine.data.unit import Unit
from engine.procedures.harm import mortal_wounds
from engine.procedures.numbers import extra_save


def open_turn(battle: Battle, unit: Unit) -> Turn | None:
    """The unit's turn, if it is acting and nothing is pending."""
    return None if battle.stack else battle.turn_of(unit)


def for_this_turn(play: Play, key: str, rule: str) -> None:
    play.detach(key, rule)
    play.attach(key, Attached(rule, until=Until(Moment.TURN_END, key)))


def from_other_rules(query: Query, stat: Stat, held: Attached) -> int:
    return total(VALUE.collect(stat, query, (other for other in query.rules if other.rule != held.rule)))


def up_to_a_six(query: Query) -> int:
    """What to add to the number needed to hit, so that no skill or bonus brings it under 6."""
    if query.weapon is None:
        return 0
    bonus = total(modifiers(query, Stat.HIT)) > 0
    return max(0, 6 - value(query, skill_of(query.weapon)).value + bonus)


class PassOrFail(Rolling, frozen=True):
    """Dice that each pass or fail. An outcome alone can stand only for a single one."""

    follows = True

    unit: str
    count: int

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play

    def dice(self, purpose: Purpose, need: Number, rule: str, other: str = "") -> Throw:
        seats = (self.unit, other) if other and purpose == Purpose.SAVE else (self.unit,)
        alone = self.count == 1
        return Throw(
            purpose, self.unit, self.count, seats, need=need, target=other, rule=rule, takes_result=alone
        )

    def conclude(self, play: Play, passed: int) -> None:
        raise NotImplementedError

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        passed = roll.successes(throw.need.value) if throw.need else 0
        tell_roll(play, throw, roll, passed)
        self.conclude(play, passed)

    def take_result(self, play: Play, result: Result) -> None:
        tell_result(play, self.prompt(play.battle), result)
        self.conclude(play, int(result.success))


def tell_result(play: Play, throw: Throw, result: Result) -> None:
    named = {"purpose": throw.purpose, "rule": throw.rule}
    play.tell(Kind.RESULT_GIVEN, throw.unit, throw.target, success=result.success, **named)


class PlainWounds(PassOrFail, frozen=True, tag="open_plain_wounds"):
    """Wounds from no weapon: AP 0, no cover, and 1 PF each."""

    rule: str
    by: str = ""

    def _save(self, battle: Battle) -> Number:
        query = Query(battle, battle.units[self.unit])
        return min(value(query, Stat.SAVE), value(query, Stat.INVULNERABLE), key=lambda save: save.value)

    def waits(self, battle: Battle) -> bool:
        return super().waits(battle) and self._save(battle).value < NO_SAVE

    def prompt(self, battle: Battle) -> Throw:
        return self.dice(Purpose.SAVE, self._save(battle), self.rule, self.by)

    def run(self, play: Play) -> None:
        if play.unit(self.unit).in_play:
            self.conclude(play, 0)

    def conclude(self, play: Play, passed: int) -> None:
        if failed := self.count - passed:
            play.push(PlainExtraSaves(self.unit, failed, self.rule, self.by))


class PlainExtraSaves(PlainWounds, frozen=True, tag="open_plain_extra_saves"):
    def _save(self, battle: Battle) -> Number:
        return extra_save(Query(battle, battle.units[self.unit])) or Number(NO_SAVE, NO_SAVE)

    def conclude(self, play: Play, passed: int) -> None:
        mortal_wounds(play, self.unit, self.count - passed, by=self.by, rule=self.rule)
