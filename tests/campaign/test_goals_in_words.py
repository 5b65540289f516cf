"""Each page says what a goal asks for, as it is played."""

import pytest

from campaign.aftermath import results
from engine.data.commands import EndBattle, EndTurn, ServerRoll
from engine.data.goals import GoalKind, Task
from missions.models import Mission


def written(world, **values):
    mission = Mission.objects.get(pk=world.planned(1).mission_id)
    for name, value in values.items():
        setattr(mission, name, value)
    mission.save()


def pages(world, *, paper):
    master = world.client(world.master)
    yield master.get(world.url("campaign")).text
    if paper:
        world.paper()
    else:
        world.start()
        yield master.get(world.stage.get_absolute_url()).text
        world.play(EndBattle())
        results.leave_battle(world.stage)
    yield master.get(world.url("stage", 1)).text


@pytest.mark.parametrize("paper", [False, True])
def test_a_goal_with_no_text_is_described(world, paper):
    written(world, primary_text="", task=Task(GoalKind.ACTIVATE, count=1, deadline=6))
    for page in pages(world, paper=paper):
        assert "Activate objectives · 1 objective" in page
        assert "Deadline: round 6" in page


@pytest.mark.parametrize("paper", [False, True])
def test_a_primary_that_a_module_replaces_is_not_stated(world, paper):
    world.set_rules(modules=("open_missions",))
    written(world, primary_text="Light the beacon.", traits=(("open_primary", "relic"),))
    for page in pages(world, paper=paper):
        assert ("The relic: hold it at the end." in page, "Light the beacon." in page) == (True, False)


def test_losing_nobody_beside_a_death_is_pointed_out(world):
    written(world, task=Task(GoalKind.LOSE_NOBODY))
    world.paper(goals=["primary"], deaths=[1])
    assert "somebody has died" in world.client(world.master).get(world.url("stage", 1)).text


def test_every_button_for_an_objective_has_its_label(world):
    world.start()
    world.play(ServerRoll())
    while not world.state.units[acting := world.state.turn.unit].character:
        world.play(EndTurn(acting))
    label = world.state.markers[0].label
    page = world.client(world.master).get(world.stage.get_absolute_url()).text
    assert label
    assert f">Activate objective 1 ({label})<" in page
