import pytest
from django.urls import reverse

from campaign.models import PartySlot, Stage
from engine.data.goals import GoalKind, Task
from missions.boards.data import MOST_PIECES, Board, Crate, encode
from missions.models import EnemyProfile, Mission, Wave
from missions.printing import briefings
from tests.printing.kit.raid import profile
from tests.printing.reading import Printed, fetch


def board(*pieces):
    return encode(Board(30, 22, pieces))


def plant_secrets(mission, word, count):
    pieces = Crate(x=3, y=3, label="Open crate"), Crate(x=count, y=9, label=f"{word} crate", secret=True)
    Mission.objects.filter(pk=mission.pk).update(notes=f"{word} note", board=board(*pieces))
    Stage.objects.update(board=board(*pieces))
    EnemyProfile.objects.update(wounds=count)
    later = profile(mission.owner, f"{word} enemy")
    Wave.objects.create(mission=mission, profile=later, count=count, round=2)


def test_the_players_briefings_do_not_change_with_the_secrets(world):
    stage, planned = world.start(), world.planned(1)
    master, player = world.client(world.master), world.client(world.anna)
    copies = []
    for word, count in (("Hidden", 2), ("Buried", 5)):
        plant_secrets(planned.mission, word, count)
        started = fetch(player, world.url("print_stage", 1))
        copies.append((started.pages, fetch(master, world.url("print_briefing", planned.pk)).pages))
        whole = fetch(master, world.url("print_masters_briefing", planned.pk))
        assert all(f"{word} {thing}" in whole for thing in ("note", "crate", "enemy"))
    assert copies[0] == copies[1]
    assert "Open crate" in started
    assert stage.briefing in started
    assert all(goal.name in started for goal in world.state.goals)


def test_a_finished_stage_keeps_its_briefing(world):
    stage = world.paper()
    world.close()
    Mission.objects.update(briefing="Rewritten", primary="Rewritten", board="")
    briefing = fetch(world.client(world.anna), world.url("print_stage", 1))
    assert stage.briefing in briefing
    assert "Rewritten" not in briefing


def test_the_master_gets_enemies_counted_for_those_who_play(world):
    planned = world.planned(1)
    Mission.objects.update(written_for=6)
    Wave.objects.update(count=6)
    PartySlot.objects.filter(number__gt=2).update(resting=True)
    briefing = fetch(world.client(world.master), world.url("print_masters_briefing", planned.pk))
    assert "For 2 characters" in briefing
    assert f"2 × {planned.mission.waves.first().profile}" in briefing


def test_a_bare_mission_prints(master, owner):
    mission = Mission.objects.create(owner=owner, name="🐺 #tana", primary="Survive")
    for name in ("missions:print_briefing", "missions:print_masters_briefing"):
        briefing = fetch(master, reverse(name, args=[mission.pk]))
        assert len(briefing.pages) == 1
        assert "#tana" in briefing


@pytest.mark.slow
def test_a_long_legend_runs_over_pages_instead_of_shrinking(master, owner):
    crates = (Crate(x=1 + n % 28, y=1 + n // 28) for n in range(MOST_PIECES))
    mission = Mission.objects.create(owner=owner, name="Depot", primary="Loot", board=board(*crates))
    assert len(fetch(master, reverse("missions:print_briefing", args=[mission.pk])).pages) > 2


def rewrite(mission, task, **values):
    mission.task = task
    Mission.objects.filter(pk=mission.pk).update(task_data=mission.task_data, primary_text="", **values)


def test_a_briefing_says_what_a_goal_with_no_text_requires(world):
    planned = world.planned(1)
    rewrite(planned.mission, Task(GoalKind.HOLD, objective=1, rounds=3))
    before = fetch(world.client(world.master), world.url("print_briefing", planned.pk))
    world.start()
    for briefing in (before, fetch(world.client(world.anna), world.url("print_stage", 1))):
        assert "Hold objectives · objective 1 · 3 rounds" in briefing


def test_a_briefing_gives_no_count_that_rests_on_later_waves(world):
    planned = world.planned(1)
    planned.mission.waves.update(round=2)
    rewrite(planned.mission, Task(GoalKind.KILL, count=2), written_for=0)
    before = fetch(world.client(world.master), world.url("print_briefing", planned.pk))
    world.start()
    for briefing in (before, fetch(world.client(world.anna), world.url("print_stage", 1))):
        assert "Kill enemies" in briefing
        assert "2 units" not in briefing


def test_a_briefing_promises_only_the_secondaries_that_can_be_drawn(world):
    planned = world.planned(1)
    for secondary in planned.mission.secondaries.all()[1:]:
        secondary.task = Task(GoalKind.OPEN, count=12)
        secondary.save()
    rewrite(planned.mission, Task(), secondaries_drawn=3)
    assert "1 is drawn at the table" in fetch(
        world.client(world.master), world.url("print_briefing", planned.pk)
    )


def test_a_paper_stages_briefing_does_not_list_its_pool(world):
    pool = [goal.name for goal in world.paper().goals if not goal.primary]
    briefing = fetch(world.client(world.anna), world.url("print_stage", 1))
    assert pool
    assert not any(name in briefing for name in pool)


def test_a_pool_too_large_to_typeset_at_once_is_all_printed(things, monkeypatch):
    monkeypatch.setattr(briefings, "_POOL_WEIGHT", 500)
    printed = Printed(briefings.print_for_master(things.mission))
    assert all(printed.count(secondary.text) == 1 for secondary in things.mission.secondaries.all())
    assert printed.count(things.mission.notes.rpartition("**")[2]) == 1
    assert printed.pages[-1].count("secondarymissions") == 1
