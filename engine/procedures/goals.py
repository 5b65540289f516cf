from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dispatch import check, lists_candidates, master_only, perform
from engine.core.play import Play
from engine.data.battle import Battle, Ending
from engine.data.commands import EndBattle, Score, Seat
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.procedures.rounds import end_battle


@check.register
def _check_score(command: Score, battle: Battle, seat: Seat) -> None:
    insist(seat.master, Code.WRONG_SEAT)
    insist(any(goal.key == command.goal for goal in battle.goals), Code.UNKNOWN)


@perform.register
def _score(command: Score, play: Play) -> None:
    goal = next(goal for goal in play.battle.goals if goal.key == command.goal)
    goals = tuple(replace(g, done=command.done) if g is goal else g for g in play.battle.goals)
    play.also_in_the_past(lambda then: setattr(then.battle, "goals", goals))
    play.tell(Kind.SCORED, label=goal.name, amount=goal.points, success=command.done)


@check.register
def _check_end(_command: EndBattle, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)


@perform.register
def _end(_command: EndBattle, play: Play) -> None:
    play.battle.thrown = ()
    end_battle(play, Ending.CALLED)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Score | EndBattle]:
    yield from (Score(goal.key, not goal.done) for goal in battle.goals)
    yield EndBattle()
