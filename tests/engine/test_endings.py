"""In which round a battle ends, and when a goal has run out of time."""

import pytest

from engine.data.battle import Ending
from engine.data.commands import Choose, Correct, EndBattle, Move, Near, Use
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.prompts import Instruction
from tests.engine.table import Table, enemy, pg

SLAY = Goal("slay", "Slay", 1, task=Task(GoalKind.KILL))


def card(kind, **task):
    return Goal("card", "Card", 1, task=Task(GoalKind(kind), **task))


def skirmish(*goals, leader=None, **more):
    return Table(leader or pg(), goals=list(goals), skirmish=True, objectives=2, crates=2, **more)


def pass_round(table):
    round_ = table.battle.round
    while table.battle.round == round_ and not table.battle.ending:
        table.do(Choose()) if isinstance(table.prompt, Instruction) else table.end_turn()
    return table.keep_initiative()


def failed(table):
    return table.view().goals[0].failed


@pytest.mark.rule("CAMP-4")
@pytest.mark.parametrize("rolls_again", [False, True])
def test_a_round_in_which_nobody_has_acted_is_not_counted(rolls_again):
    table = Table(goals=[card("survive", rounds=5)])
    (table.engage() if rolls_again else table).end_round().keep_initiative().end_round()
    assert (table.battle.round, table.prompt is not None) == (3, rolls_again)
    view = table.do(EndBattle()).view()
    assert (view.round, view.goals[0].have, table.last[-1].round) == (2, 2, 2)


@pytest.mark.rule("CAMP-4")
def test_a_round_counts_from_its_first_deed_and_the_first_round_always():
    assert Table().end_round().do(Move("ada"), EndBattle()).battle.round == 2
    assert Table().end_round().end_turn().do(EndBattle()).battle.round == 2
    assert Table().do(EndBattle()).battle.round == 1


@pytest.mark.rule("CAMP-4")
def test_a_fight_as_the_round_opens_counts_it():
    table = Table(enemies=[enemy(wounds=1)], modules=["buildings"])
    table.do(*(Use("place_in_building", key, choice="1:indoors") for key in ("ada", "e1")))
    assert table.end_round().do(dice=[6, 6, 1]).do(EndBattle()).battle.round == 2


@pytest.mark.rule("SKIRM-9")
def test_a_card_settled_as_a_round_closes_ends_the_skirmish_in_that_round():
    table = pass_round(pass_round(skirmish(card("survive", rounds=2))))
    assert (table.battle.ending, table.battle.round, table.view().goals[0].have) == (Ending.DECIDED, 2, 2)
    assert len(table.told(Kind.ROUND_BEGAN)) == 2


@pytest.mark.rule("GOAL-4", "SKIRM-9")
@pytest.mark.parametrize(("task", "rules"), [({"deadline": 4}, {}), ({}, {"round_limit": 4})])
def test_a_hold_fails_once_too_few_rounds_are_left(task, rules):
    def after_two_rounds(*held):
        table = pass_round(skirmish(card("hold", objective=1, rounds=3, **task), SLAY, **rules))
        assert not failed(table)
        return pass_round(table.do(*held))

    assert failed(after_two_rounds())
    just_in_time = after_two_rounds(Near("ada", "objective1", on=True))
    assert pass_round(pass_round(just_in_time)).view().goals[0].done


@pytest.mark.rule("GOAL-1", "GOAL-4")
def test_a_missions_hold_fails_likewise_and_opens_again_if_the_round_is_corrected():
    table = Table(goals=[card("hold", rounds=2, deadline=2)], objectives=1).end_round()
    assert failed(table)
    assert not failed(table.do(Correct("round", 1)))


@pytest.mark.rule("SKIRM-9")
@pytest.mark.parametrize(("kind", "count"), [("activate", 2), ("open", 2), ("carry", 1)])
@pytest.mark.parametrize(("class_", "fails"), [("tank", True), ("scout", False)])
def test_an_errand_fails_once_the_leader_has_too_few_actions_left(kind, count, class_, fails):
    table = skirmish(card(kind, count=count), SLAY, leader=pg("ada", class_), round_limit=2)
    assert not failed(table)
    assert failed(table.end_turn()) == fails


@pytest.mark.rule("SKIRM-9")
def test_an_errand_that_can_just_be_done_stays_open():
    table = pass_round(skirmish(card("carry", count=1), SLAY, round_limit=2).use("carry"))
    assert table.use("deliver", target="objective1").view().goals[0].done


@pytest.mark.rule("SKIRM-9")
def test_a_scouts_second_action_is_reckoned_with_between_turns_too():
    table = skirmish(card("open"), leader=pg("ada", "scout"), round_limit=2, enemies=[])
    table.do(Near("ada", "objective1", on=True))
    assert (table.end_turn().acting, failed(table)) == (None, False)
