from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dispatch import check, in_charge_only, lists_candidates, perform
from engine.core.play import Play
from engine.data.battle import Battle, Ending
from engine.data.commands import EndBattle, Score, Seat
from engine.data.events import Kind
from engine.data.goals import Goal
from engine.data.refusals import Code, insist
from engine.procedures.rounds import end_battle
from engine.procedures.scoring import change_goal


@check.register
def _check_score(command: Score, battle: Battle, seat: Seat) -> None:
    insist(seat.master or (seat.referee and not battle.skirmish), Code.WRONG_SEAT)
    insist(any(goal.key == command.goal for goal in battle.goals), Code.UNKNOWN)


@perform.register
def _score(command: Score, play: Play) -> None:
    def named(battle: Battle) -> Goal:
        return next(goal for goal in battle.goals if goal.key == command.goal)

    def rule_on_it(then: Play) -> None:
        ruled = command.done is not None
        change_goal(then, replace(named(then.battle), done=bool(command.done), failed=False, ruled=ruled))

    play.also_in_the_past(rule_on_it)
    goal = named(play.battle)
    if goal.ruled:
        play.tell(Kind.SCORED, label=goal.name, amount=goal.points, success=goal.done)
    else:
        play.tell(Kind.GOAL_REOPENED, label=goal.name)


@check.register
def _check_end(_command: EndBattle, battle: Battle, seat: Seat) -> None:
    in_charge_only(battle, seat)


@perform.register
def _end(_command: EndBattle, play: Play) -> None:
    play.close_rerolls()
    end_battle(play, Ending.GIVEN_UP if play.battle.skirmish else Ending.CALLED)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Score | EndBattle]:
    yield from (Score(goal.key, not goal.done) for goal in battle.goals)
    yield EndBattle()
