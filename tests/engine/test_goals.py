import pytest

from engine.data.battle import Ending
from engine.data.commands import Attack, Correct, EndBattle, Move, Near, Overrule, Reveal, Score, Use
from engine.data.events import Kind, standing
from engine.data.goals import Goal, GoalKind, Task
from engine.data.refusals import Code
from engine.data.setup import Wave
from tests.engine.table import Table, enemy, pg, player

KILLS = [6, 6, 1]


def mission(kind, *party, table=None, **task):
    goal = Goal("main", "Main", 3, primary=True, task=Task(GoalKind(kind), **task))
    return Table(*party, goals=[goal], **{"objectives": 2, "crates": 1} | (table or {}))


def status(table):
    goal = table.view().goals[0]
    return "done" if goal.done else "failed" if goal.failed else f"{goal.have}/{goal.need}"


def next_round(table):
    return table.end_round().keep_initiative()


def pair():
    return pg("ada"), pg("bruno")


@pytest.mark.rule("GOAL-3")
def test_objectives_must_be_active_together_and_the_goal_then_stays_achieved():
    table = mission("activate", *pair()).use("interact", target="objective1")
    assert status(table) == "1/2"
    assert status(table.skip_to("e1").use("interact", "e1", "objective1")) == "0/2"
    table.skip_to("ada").use("interact", target="objective1").end_turn().use(
        "interact", "bruno", "objective2"
    )
    assert status(table.skip_to("e1").use("interact", "e1", "objective1")) == "done"
    assert [event.amount for event in table.told(Kind.SCORED)] == [3]


@pytest.mark.rule("GOAL-3")
def test_only_the_named_objective_or_a_crate_counts():
    assert status(mission("activate", objective=2).use("interact", target="objective1")) == "0/1"
    assert status(mission("activate", objective=2).use("interact", target="objective2")) == "done"
    assert status(mission("open").use("interact", target="crate1")) == "done"


@pytest.mark.rule("GOAL-2")
@pytest.mark.parametrize(("rounds_lost", "result"), [(1, "done"), (2, "failed")])
def test_a_deadline_includes_its_own_round(rounds_lost, result):
    table = mission("activate", count=1, deadline=2)
    for _ in range(rounds_lost):
        next_round(table)
    assert status(table.use("interact", target="objective1")) == result


@pytest.mark.rule("GOAL-4")
def test_a_round_counts_if_the_squad_holds_the_objective_as_it_ends():
    table = mission("hold", objective=1, rounds=2, deadline=3).do(Near("ada", "objective1", on=True))
    assert (status(table), table.view().goals[0].holding) == ("0/2", True)
    next_round(table).do(Near("e1", "objective1", on=True), Correct("initiative", 6, "e1"))
    assert status(next_round(table)) == "1/2"
    assert status(next_round(table.do(Near("e1", "objective1", on=False)))) == "done"


@pytest.mark.rule("GOAL-5")
def test_killing_all_waits_for_the_reinforcements_that_come_in_time():
    later = {"later": [Wave("orc", 2, 3)]}
    assert status(mission("kill", table=later).set_wounds("e1", 0)) == "1/3"
    assert status(mission("kill", table=later, deadline=2).set_wounds("e1", 0)) == "done"


@pytest.mark.rule("GOAL-5")
@pytest.mark.parametrize("which", [{"profile": "boss"}, {"keyword": "leader"}])
def test_only_the_quarry_counts(which):
    table = mission("kill", table={"enemies": [enemy(), enemy("boss", keywords=("Leader",))]}, **which)
    assert status(table.set_wounds("e1", 0)) == "0/1"
    assert status(table.set_wounds("e2", 0)) == "done"


@pytest.mark.rule("GOAL-5")
def test_a_goal_tells_a_player_nothing_of_waves_to_come():
    one, other = (mission("kill", table={"later": [Wave("orc", n, 3)]}) for n in (1, 4))
    assert one.view(player("ada")) == other.view(player("ada"))
    assert one.view().goals != other.view().goals


@pytest.mark.rule("GOAL-1", "TAC-2")
def test_a_reroll_that_goes_back_takes_the_goal_with_it():
    table = mission("kill", table={"enemies": [enemy(wounds=1)]}).shoot(dice=KILLS)
    assert status(table) == "done"
    table.do(Use("reroll", "ada", throw=0, dice=(0,)), dice=[1])
    assert status(table) == "0/1"
    assert Kind.SCORED not in [event.kind for event in standing(table.events)]


@pytest.mark.rule("GOAL-1", "GOAL-11")
def test_ticking_one_goal_does_not_carry_another_through_a_reroll():
    goals = [Goal("main", "Main", 3, task=Task(GoalKind.KILL)), Goal("side", "Side", 1)]
    table = Table(enemies=[enemy(wounds=1)], goals=goals).shoot(dice=KILLS).do(Score("side", done=True))
    table.do(Use("reroll", "ada", throw=0, dice=(0,)), dice=[1])
    assert [goal.done for goal in table.battle.goals] == [False, True]


@pytest.mark.rule("GOAL-1")
def test_a_correction_reopens_only_the_goal_that_it_concerns():
    assert status(mission("kill").set_wounds("e1", 0).set_wounds("e1", 2)) == "0/1"
    table = mission("activate", objective=1).use("interact", target="objective1")
    assert status(table.skip_to("e1").use("interact", "e1", "objective1").set_wounds("ada", 5)) == "done"


@pytest.mark.rule("GOAL-1")
def test_what_is_open_at_the_end_fails():
    assert status(mission("kill").do(EndBattle())) == "failed"


@pytest.mark.rule("GOAL-6")
def test_a_carrier_delivers_at_the_named_objective_with_an_action():
    table = mission("carry", objective=2)
    assert table.offered("deliver") == []
    assert table.use("carry").refusal(Use("deliver", "ada", "objective2")) == Code.NO_ACTION_LEFT
    assert next_round(table).offered("deliver") == [Use("deliver", "ada", "objective2")]
    assert (status(table.use("deliver", target="objective2")), table.conditions()) == ("done", [])


@pytest.mark.rule("GOAL-7")
def test_an_escorted_ally_is_brought_to_safety_and_leaves():
    table = mission("escort", objective=1, table={"allies": [pg("guide")]})
    assert table.offered("bring_to_safety") == []
    table.use("escort", target="guide").do(Move("ada")).use("bring_to_safety", target="objective1")
    assert (status(table), table.unit("guide").alive, table.end_turn().acting) == ("done", True, "e1")


@pytest.mark.rule("GOAL-7")
def test_an_escort_fails_with_its_ally():
    assert status(mission("escort", table={"allies": [pg("guide")]}).set_wounds("guide", 0)) == "failed"


@pytest.mark.rule("GOAL-8")
def test_surviving_counts_rounds_and_survivors():
    table = next_round(mission("survive", rounds=2))
    assert (status(table), status(next_round(table))) == ("1/2", "done")
    assert status(mission("survive", *pair(), rounds=2, count=2).set_wounds("bruno", 0)) == "failed"
    assert status(mission("survive", rounds=1, table={"round_limit": 1}).end_round()) == "done"


@pytest.mark.rule("GOAL-8")
def test_ending_early_is_surviving_only_with_no_enemy_left():
    assert status(mission("survive", rounds=5).do(EndBattle())) == "failed"
    assert status(mission("survive", rounds=5).set_wounds("e1", 0).do(EndBattle())) == "done"


@pytest.mark.rule("GOAL-9")
def test_who_has_left_is_out_of_play_but_not_dead():
    table = mission("leave", *pair()).use("leave")
    assert (status(table), table.acting, table.unit("bruno").shock) == ("1/2", "bruno", ())
    assert table.skip_to("e1").refusal(Overrule(Attack("e1", "gun", "ada"))) == Code.LEFT
    assert next_round(table).acting == "bruno"
    table.do(Move("bruno")).use("leave", "bruno")
    assert (status(table), table.battle.ending, table.unit().alive) == ("done", Ending.LEFT, True)


@pytest.mark.rule("GOAL-9")
def test_the_living_have_all_left_once_the_last_on_the_table_dies():
    table = mission("leave", *pair()).use("leave").set_wounds("bruno", 0)
    assert (status(table), table.battle.ending) == ("done", Ending.LEFT)
    assert status(mission("leave", *pair(), count=2).set_wounds("bruno", 0)) == "failed"
    assert status(mission("leave").set_wounds("ada", 0)) == "failed"


@pytest.mark.rule("GOAL-9")
def test_leaving_takes_the_freedom_to_move():
    leave = Use("leave", "ada", "objective2")
    assert mission("leave", objective=2).offered("leave") == [leave]
    assert mission("leave", objective=2).engage().refusal(leave) == Code.ENGAGED
    assert mission("leave", objective=2).shoot().miss().refusal(leave) == Code.PHASE_PASSED


@pytest.mark.rule("GOAL-6", "GOAL-7", "GOAL-9")
def test_nothing_is_offered_that_no_goal_calls_for():
    carrying = next_round(mission("kill").use("carry"))
    escorting = mission("kill", table={"allies": [pg("guide")]}).use("escort", target="guide")
    assert (
        carrying.offered("deliver") + carrying.offered("leave") + escorting.offered("bring_to_safety") == []
    )


@pytest.mark.rule("GOAL-10")
def test_losing_nobody_is_settled_by_a_death_the_deadline_or_the_end():
    assert status(mission("lose_nobody", *pair()).set_wounds("bruno", 0)) == "failed"
    assert status(mission("lose_nobody").do(EndBattle())) == "done"
    assert status(next_round(mission("lose_nobody", *pair(), deadline=1)).set_wounds("bruno", 0)) == "done"


@pytest.mark.rule("GOAL-11")
def test_the_masters_word_stands_until_it_is_taken_back():
    table = mission("kill").set_wounds("e1", 0).do(Score("main", done=False))
    assert status(next_round(table)) == "1/1"
    assert status(table.do(Score("main", done=None))) == "done"
    assert status(next_round(mission("kill", deadline=1).do(Score("main", done=True)))) == "done"


@pytest.mark.rule("GOAL-2", "GOAL-11")
def test_a_goal_that_the_master_decides_fails_only_by_its_deadline():
    assert not mission("master").do(EndBattle()).battle.goals[0].failed
    table = next_round(mission("master", deadline=1))
    assert (status(table), status(table.do(Score("main", done=True)))) == ("failed", "done")


def known(table):
    seat = player("ada")
    return table.view(seat), table.options(seat)


@pytest.mark.rule("GOAL-14")
def test_a_secret_marker_is_in_no_count_or_button_until_the_master_reveals_it():
    plain, table = (mission("open", table={"crates": 1 + n, "secret_crates": n}) for n in (0, 1))
    assert known(table) == known(plain)
    assert table.refusal(Use("interact", "ada", "crate2")) == table.refusal(Use("interact", "ada", "crate9"))
    assert table.refusal(Reveal("crate2"), seat=player("ada")) == Code.WRONG_SEAT
    assert status(table.use("interact", target="crate1")) == "1/2"
    next_round(table.do(Reveal("crate2")))
    assert table.view(player("ada")).goals[0].need == 2
    assert status(table.use("interact", target="crate2")) == "done"


@pytest.mark.rule("GOAL-14")
def test_a_kill_count_shows_no_total_while_it_rests_on_later_waves():
    one, other = (mission("kill", table={"later": [Wave("orc", n, 2)]}, count=1 + n) for n in (1, 3))
    assert known(one) == known(other)
    assert (known(other)[0].goals[0].need, status(other)) == (None, "0/4")
    assert known(next_round(other))[0].goals[0].need == 4
