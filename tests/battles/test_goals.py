from engine.data.commands import Correct, EndTurn, Near, Use
from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import Wave
from tests.battles.evening import Evening, received
from tests.battles.test_pages import text_of
from tests.engine.table import enemy, pg


def evening_with(kind, table=None, **task):
    goal = Goal("main", "The job", 3, primary=True, task=Task(GoalKind(kind), **task))
    return Evening(goals=[goal], objectives=2, **table or {})


def test_undo_takes_back_what_a_step_scored(db):
    evening = evening_with("kill")
    evening.play(Correct("wounds_left", 0, "e1"))
    assert "Achieved: The job" in text_of(evening.page(evening.ada))
    evening.undo()
    assert evening.state.goals[0].open


def test_a_goal_shows_its_progress_its_deadline_and_its_failure(db):
    evening = evening_with("hold", objective=2, rounds=1, deadline=1)
    assert "Next to objective 2" in text_of(evening.page(evening.ada))
    evening.post(Near("ada", "objective2", on=True), by=evening.ada)
    for by in (evening.ada, evening.master):
        assert "Rounds: 0/1 Held now Ends with this round" in text_of(evening.page(by))
    evening.play(Near("ada", "objective2", on=False), EndTurn("ada"), EndTurn("bo"), EndTurn("e1"))
    assert "Failed Deadline: round 1" in text_of(evening.page(evening.bo))


def test_a_player_leaves_the_board_from_the_turns_card(db):
    evening = evening_with("leave")
    assert (
        "{&quot;do&quot;:&quot;use&quot;,&quot;rule&quot;:&quot;leave&quot;" in evening.page(evening.ada).text
    )
    page = text_of(evening.post(Use("leave", "ada"), by=evening.ada))
    assert "Off the board" in page
    assert "Fallen" not in page


def test_the_errands_are_worded_on_the_card_and_in_the_log(db):
    evening = evening_with("escort", {"allies": [pg("guide")]}, objective=1)
    evening.play(Use("escort", "ada", "guide"))
    assert "Bring to safety at objective 1" in text_of(evening.page(evening.ada))
    page = text_of(evening.post(Use("bring_to_safety", "ada", "objective1"), by=evening.ada))
    assert "Ada brings Guide to safety at Objective 1" in page


def test_a_goal_gives_away_no_wave(db):
    tables = ({"enemies": [enemy()], "later": [Wave("orc", count, 3)]} for count in (1, 5))
    one, other = (evening_with("kill", table) for table in tables)
    assert received(one) == received(other)
    assert "0/6" in other.page().text
