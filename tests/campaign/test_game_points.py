"""What is corrected at the end of a stage counts in its game points."""

import pytest

from battles.services import can_reopen
from campaign.aftermath import applying, results
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.stages.game_points import game_points
from engine.data.commands import Answer, Correct, EndBattle, Score
from tests.campaign.world import build

pytestmark = [pytest.mark.django_db, pytest.mark.rule("SCORE-1", "SCORE-7")]


def lost_on_points(*commands):
    """The squad has the primary, and the enemy both secondaries."""
    world = build(open_stage=False)
    world.set_rules(modules=("open_missions",))
    world.start()
    world.play(Answer(0), *(Score(goal.key, goal.primary) for goal in world.state.goals), *commands)
    world.play(EndBattle())
    results.leave_battle(world.stage)
    return world


def correct(world, **fields):
    return world.client(world.master).post(world.url("correct", 1), fields, follow=True).text


def test_a_secondary_ticked_at_the_end_turns_a_defeat_into_a_win():
    world = lost_on_points()
    assert (game_points(world.stage), world.stage.won) == ((3, 4), False)
    assert "Game points: squad 5, enemy 2" in correct(world, goal="secondary1", done=1)
    world.close()
    assert (world.stage.won, world.stage.points) == (True, 4)
    history = world.client(world.anna).get(world.url("history")).text
    assert ("squad 5, enemy 2" in history, "squad 3, enemy 4" in history) == (True, False)
    moved = import_archive(world.master.user, archive(world.campaign)).stages.get()
    assert (game_points(moved), moved.won) == ((5, 2), True)

    applying.take_back(world.stage, 0)
    correct(world, goal="secondary1", done=0)
    assert (game_points(world.stage), world.stage.points, can_reopen(world.stage.battle)) == (
        (3, 4),
        0,
        False,
    )


def test_the_masters_tick_on_the_primary_stands_only_while_it_goes_against_the_points():
    world = lost_on_points()
    for goal, done, won in (
        ("primary", 1, True),
        ("secondary1", 1, True),
        ("secondary1", 0, True),
        ("primary", 0, False),
        ("secondary1", 1, True),
    ):
        results.tick_goal(world.stage, goal, done=bool(done))
        assert world.stage.won == won


def test_a_corrected_death_counts_for_the_tertiaries():
    world = lost_on_points(Correct("wounds_left", 0, "pg1"))
    results.tick_goal(world.stage, "secondary1", done=True)
    results.tick_goal(world.stage, "secondary2", done=False)
    assert game_points(world.stage) == (5, 4)
    results.set_died(world.stage, world.slot(1), died=False)
    assert game_points(world.stage) == (5, 2)
    results.set_died(world.stage, world.slot(2), died=True)
    assert game_points(world.stage) == (5, 3)


def test_going_back_to_the_battle_drops_the_corrections():
    world = lost_on_points()
    results.tick_goal(world.stage, "secondary1", done=True)
    results.return_to_battle(world.stage, world.master)
    assert (world.state.ending, [goal.done for goal in world.state.goals]) == (None, [True, False, False])
