"""Answering a throw of an attack with the number of dice that succeeded, in place of their faces."""

from msgspec.structs import replace

from engine.core.dispatch import check, perform
from engine.core.hooks import THREW
from engine.core.play import Play
from engine.core.steps import Asking, open_prompt, top
from engine.data.battle import Battle, Pending, Thrown
from engine.data.commands import Answer, Count, Counted, Reply, Seat
from engine.data.events import Kind
from engine.data.prompts import Question, Throw, Topic
from engine.data.refusals import Code, insist
from engine.procedures.attack import Aim
from engine.procedures.attack_rolls import AttackRoll, RollHits, RollSaves, RollWounds, first_roll
from engine.procedures.friendly_fire import StrayDamage, StraySaves
from engine.procedures.harm import Suffering


def _roll_on_top(battle: Battle) -> AttackRoll | StraySaves | None:
    step = top(battle)
    if isinstance(step, Aim):
        return None if step.obstacle(battle) else first_roll(battle, step.strike)
    return step if isinstance(step, AttackRoll | StraySaves) else None


def countable(battle: Battle, seat: Seat) -> dict[Counted, range]:
    """The throws that the seat may count now, each with its possible successes.

    Nobody can count against a number that is hidden from them.
    """
    if isinstance(step := top(battle), Suffering):
        throw = step.prompt(battle)
        return {Counted.IGNORE: range(throw.count + 1)} if seat.runs(*throw.seats) else {}
    roll = _roll_on_top(battle)
    if not (roll and seat.runs(*(throw := roll.prompt(battle)).seats)):
        return {}
    attacker, target = (battle.shows(seat, key) for key in (roll.strike.attacker, roll.strike.target))
    if isinstance(roll, RollSaves | StraySaves):
        return {Counted.SAVE: range(throw.count + 1)} if target else {}
    found = {}
    if isinstance(roll, RollHits) and attacker:
        found[Counted.HIT] = range(int(roll.has_hit), roll.attacks + 1)
    if isinstance(roll, RollWounds) and attacker and target:
        found[Counted.WOUND] = range(roll.hits + 1)
    elif roll.before_hits and attacker and target:
        found[Counted.WOUND] = roll.blows(battle)
    return found


class CountCriticals(Asking, frozen=True, tag="count_criticals"):
    """Asked only where a critical does more than a plain success."""

    follows = True

    of: Pending
    successes: int

    @property
    def roll(self) -> RollHits | RollWounds:
        assert isinstance(self.of, RollHits | RollWounds)
        return self.of

    def waits(self, battle: Battle) -> bool:
        return self.successes > 0 and self.roll.possible(battle) and self.roll.criticals_matter(battle)

    def prompt(self, battle: Battle) -> Question:
        unit = self.roll.strike.attacker
        return Question(Topic.CRITICALS, unit, (unit,), high=self.successes, likely=0)

    def run(self, play: Play) -> None:
        self.answer(play, Answer(0))

    def answer(self, play: Play, reply: Reply) -> None:
        criticals, roll = reply.value if isinstance(reply, Answer) else 0, self.roll
        if not roll.possible(play.battle):
            return
        if isinstance(roll, RollHits):
            play.push(roll.with_criticals(play.battle, self.successes, criticals))
        else:
            roll.go_on(play, self.successes, criticals)


def _tell(play: Play, throw: Throw, successes: int, failures: int | None) -> None:
    told = {"purpose": throw.purpose, "need": throw.need, "rule": throw.rule}
    play.tell(Kind.COUNTED, throw.unit, throw.target, amount=successes, left=failures, **told)


def _count_saves(play: Play, roll: RollSaves | StraySaves, saved: int) -> None:
    throw = roll.prompt(play.battle)
    failed = throw.count - saved
    again = replace(roll, wounds=failed) if isinstance(roll, RollSaves) else replace(roll, count=failed)
    THREW.fire(play, throw.unit, Thrown(throw, step=again if failed else None))
    _tell(play, throw, saved, failed)
    if isinstance(roll, RollSaves) and failed + roll.unsavable:
        play.push(roll.after(failed))
    elif failed:
        play.push(StrayDamage(roll.strike, failed))


def _count_ignored(play: Play, step: Suffering, ignored: int) -> None:
    throw = step.prompt(play.battle)
    THREW.fire(play, throw.unit, Thrown(throw, step=step if ignored < throw.count else None))
    _tell(play, throw, ignored, throw.count - ignored)
    step.go_on(play, ignored)


def _count_attacks(play: Play, roll: AttackRoll, count: Count) -> None:
    throw = roll.prompt(play.battle)
    THREW.fire(play, throw.unit, Thrown(throw, step=roll))
    roll.ask_for_ones(play)
    if throw.purpose.value == count.of.value:
        counted = roll
        _tell(play, throw, count.successes, max(0, throw.count - throw.spare - count.successes))
    else:
        counted = RollWounds(roll.strike, count.successes)
        _tell(play, counted.prompt(play.battle), count.successes, None)
    if count.successes or count.of == Counted.WOUND:
        roll.mark_hit(play)
        play.push(CountCriticals(counted, count.successes))


@check.register
def _check(command: Count, battle: Battle, seat: Seat) -> None:
    insist(not battle.ending, Code.BATTLE_OVER)
    insist(prompt := open_prompt(battle), Code.NOT_ASKED)
    insist(prompt and seat.runs(*prompt.seats), Code.WRONG_SEAT)
    possible = countable(battle, seat).get(command.of, range(0))
    insist(possible, Code.NOT_ASKED)
    insist(command.successes in possible, Code.BAD_VALUE)


@perform.register
def _perform(command: Count, play: Play) -> None:
    step = top(play.battle)
    play.pop()
    if isinstance(step, Aim):
        if not step.follows:
            play.close_rerolls()
        step = step.begin(play)
    if isinstance(step, Suffering):
        _count_ignored(play, step, command.successes)
    elif isinstance(step, RollSaves | StraySaves):
        _count_saves(play, step, command.successes)
    elif isinstance(step, AttackRoll):
        _count_attacks(play, step, command)
