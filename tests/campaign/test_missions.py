import pytest
from django.urls import reverse

from campaign.aftermath import results
from campaign.stages import planned_missions
from engine.data.commands import ServerRoll, Use
from engine.data.goals import GoalKind, Task
from missions.models import Mission
from missions.services import save_mission


@pytest.fixture
def three(world):
    """A and B in chapter 1, and C in chapter 2."""
    world.campaign.planned_missions.all().delete()
    for name, chapter in (("C", 2), ("A", 1), ("B", 1)):
        planned_missions.add(
            world.campaign, save_mission(Mission(owner=world.master.user, name=name), [], []), chapter
        )
    return world


def arranged(world, position=None, **change):
    if position:
        world.client(world.master).post(world.url("arrange"), {"leg": world.planned(position).pk, **change})
    return [f"{planned.chapter} {planned}" for planned in world.fresh().planned_missions.all()]


def test_missions_move_within_and_between_chapters(three):
    assert arranged(three) == ["1 A", "1 B", "2 C"]
    assert arranged(three, 2, chapter=2) == ["1 A", "2 B", "2 C"]
    assert arranged(three, 3, chapter=3) == ["1 A", "2 B", "3 C"]
    assert arranged(three, 3, chapter=1) == ["1 A", "1 C", "2 B"]
    assert arranged(three, 1, chapter=0) == ["1 A", "1 C", "2 B"]
    planned_missions.move(three.planned(3), 1)
    assert arranged(three) == ["1 B", "1 A", "1 C"]


def test_a_copy_joins_the_same_chapter(three):
    assert arranged(three, 1, copy="") == ["1 A", "1 B", "1 A (2)", "2 C"]
    assert "Chapter 2" in three.client(three.master).get(three.url("missions")).text


def test_secret_notes_are_on_the_dashboard_alone(three):
    Mission.objects.filter(name="A").update(notes="The guide lies")
    url = three.start().get_absolute_url()
    screen = reverse("campaign:screen", args=[three.campaign.screen])

    assert "The guide lies" in three.client(three.master).get(url).text
    for page in (url, screen, three.url("history"), three.url("campaign")):
        assert "The guide lies" not in three.client(three.anna).get(page, follow=True).text


@pytest.mark.rule("GOAL-9")
def test_a_squad_that_leaves_scores_and_earns_no_scar(three):
    mission = three.planned(1).mission
    mission.task = Task(GoalKind.LEAVE)
    mission.save()
    three.start()
    three.play(ServerRoll())
    while turn := three.state.turn:
        three.play(Use("leave", turn.unit))

    results.leave_battle(three.stage)

    assert (three.stage.points, three.stage.ending, three.stage.rewards.count()) == (3, "left", 0)


def test_players_get_the_map_without_its_secrets(world):
    url = world.start().get_absolute_url()
    master, player = (world.client(member).get(url).text for member in (world.master, world.anna))

    assert ("Party zone" in master, "Enemy start" in master) == (True, True)
    assert ("Party zone" in player, "Enemy start" in player) == (True, False)
