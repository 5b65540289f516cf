import pytest

from campaign.aftermath import results
from campaign.history.chronicle import chronicle
from campaign.history.tallies import deeds
from engine.data.commands import (
    MASTER,
    SPECTATOR,
    Attack,
    Correct,
    EndBattle,
    EndTurn,
    Result,
    Score,
    ServerRoll,
    Use,
)
from missions.models import Mission
from tests.campaign.history.reading import exported
from tests.campaign.test_game_points import lost_on_points


@pytest.fixture
def begun(world):
    """Its primary is to lose nobody."""
    Mission.objects.update(primary="Unbroken", task_data={"kind": "lose_nobody"}, secondaries_drawn=0)
    world.start()
    world.play(ServerRoll())
    return world


def told(world, seat=MASTER):
    return chronicle(world.fresh(), seat).stages[-1]


def points(world, seat=MASTER):
    return [moment.text for _round, moments in told(world, seat).turning_points for moment in moments]


def wait_for(world, unit):
    while (acting := world.state.turn.unit) != unit:
        world.play(EndTurn(acting))
    return unit


def wounds(unit, left):
    return Correct("wounds_left", left, unit)


def test_a_death_and_the_goal_it_failed_go_with_their_correction_but_stay_in_the_log(begun):
    fall = f"{begun.slot(2)} falls"
    begun.play(wounds("pg2", 0))
    assert points(begun) == [fall, "Failed: Unbroken"]
    begun.play(wounds("pg2", 2))
    assert points(begun) == []
    assert fall not in begun.client(begun.anna).get(begun.url("history")).text
    assert fall not in exported(begun.anna, "pdf")
    assert fall in begun.client(begun.anna).get(begun.url("stage_log", 1)).text


def test_a_later_death_is_told_once_in_its_own_round(begun):
    begun.play(wounds("pg2", 0), wounds("pg2", 2), Correct("round", 3), wounds("pg2", 0))
    [(number, moments)] = told(begun).turning_points
    assert (number, len(moments)) == (3, 2)


def test_a_hidden_enemy_that_is_put_back_is_not_down_for_the_players_either(begun):
    begun.play(Correct("models", 0, "e1") if len(begun.state.units["e1"].models) > 1 else wounds("e1", 0))
    assert len(points(begun, SPECTATOR)) == 1
    begun.play(wounds("e1", 1))
    assert points(begun, SPECTATOR) == []


def test_a_kill_that_was_corrected_is_not_counted(begun):
    unit = wait_for(begun, "pg1")
    gun = next(weapon.key for weapon in begun.state.units[unit].weapons if weapon.ranged)
    if len(begun.state.units["e1"].models) > 1:
        begun.play(Correct("models", 1, "e1"))
    begun.play(wounds("e1", 1), Attack(unit, gun, "e1"), Result(success=True, damage=1))
    assert deeds(told(begun).upheld)[unit].kills == 1
    begun.play(wounds("e1", 1))
    assert deeds(told(begun).upheld)[unit].kills == 0


def test_corrections_at_the_end_of_the_stage_count_too(begun):
    begun.play(wounds("pg2", 0), EndBattle())
    results.leave_battle(begun.stage)
    results.set_died(begun.stage, begun.slot(2), died=False)
    assert points(begun) == ["Failed: Unbroken"]
    results.tick_goal(begun.stage, "primary", done=True)
    begun.close()
    assert points(begun) == []


@pytest.mark.parametrize(
    ("ticks", "left"),
    [([True, False], []), ([True, None], []), ([True, False, True], ["Achieved: Unbroken"])],
)
def test_of_the_masters_ticks_only_the_last_is_told(begun, ticks, left):
    begun.play(*(Score("primary", tick) for tick in ticks))
    assert points(begun) == left


def test_a_goal_unticked_at_the_end_of_the_stage_was_not_achieved(begun):
    begun.play(EndBattle())
    results.leave_battle(begun.stage)
    assert points(begun) == ["Achieved: Unbroken"]
    results.tick_goal(begun.stage, "primary", done=False)
    assert points(begun) == []


def test_a_crate_that_was_not_opened_after_all(world):
    world.start()
    world.play(ServerRoll())
    for number in (1, 2):
        world.play(Use("interact", wait_for(world, f"pg{number}"), f"crate{number}"))
    world.play(Correct("taken", 0, "crate1"), EndBattle())
    results.leave_battle(world.stage)
    assert [text for text in points(world, SPECTATOR) if "opens" in text] == [
        f"{world.slot(2)} opens Crate 2"
    ]
    results.set_crates(world.stage, world.slot(2), 0)
    assert [text for text in points(world, SPECTATOR) if "opens" in text] == []


def test_a_primary_that_was_achieved_stays_so_when_the_game_points_lose_the_battle(db):
    world = lost_on_points()
    told_of_goals = [text for text in points(world) if "chieved" in text]
    assert (world.stage.won, told_of_goals) == (False, [f"Achieved: {world.stage.goals[0].name}"])
