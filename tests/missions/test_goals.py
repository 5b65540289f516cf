import re

import pytest
from django.urls import reverse

from common.refusals import Refused
from engine.data.goals import GoalKind, Task
from engine.data.setup import HouseRules
from engine.planning import MOST_ENEMIES
from missions.archive import mission_record
from missions.models import Ally, Mission, Secondary, Wave
from missions.services import (
    copy_mission,
    delete_profile,
    save_mission,
    save_profile,
    save_secondary,
    setup_of,
)
from tests.engine.table import pg
from tests.stratagems.library import AWKWARD, fields_of, rows, submit

NEW = "/missions/new/"


def written(things, **answers):
    enemies = rows("waves", {"profile": things.profile.pk, "count": "4", "round": "2"})
    return {"name": "Raid", "primary": "Win", "objectives": "2"} | enemies | answers


def raid(things, *counts, pool=(), allies=(), **fields):
    mission = Mission(owner=things.mission.owner, name="Raid", primary="Win", **fields)
    waves = [Wave(profile=things.profile, count=count) for count in counts]
    return save_mission(mission, waves, pool, allies=allies)


def set_up(mission, party, **house_rules):
    sheets = tuple(pg(f"pg{n}") for n in range(party))
    return setup_of(mission, lambda _sides: 1, sheets, HouseRules(**house_rules))


def test_only_the_answers_that_apply_make_the_goal(master, things):
    answers = {"goal_objective": "2", "goal_rounds": "3", "goal_deadline": "5", "goal_enemies": "junk"}
    submit(master, NEW, written(things, goal_kind="hold", goal_quarry=things.profile.pk, **answers))

    mission = Mission.objects.get(name="Raid")
    assert (mission.task, mission.quarry) == (Task(GoalKind.HOLD, objective=2, rounds=3, deadline=5), None)


@pytest.mark.parametrize(
    ("answers", "field"),
    [
        ({"goal_kind": "activate", "goal_objectives": "3"}, "goal_kind"),
        ({"goal_kind": "carry", "goal_destination": "3"}, "goal_kind"),
        ({"goal_kind": "open"}, "goal_kind"),
        ({"goal_kind": "escort"}, "goal_kind"),
        ({"goal_kind": "kill", "goal_enemies": "5"}, "goal_kind"),
        ({"goal_kind": "kill", "goal_deadline": "1"}, "goal_kind"),
        ({"goal_kind": "kill", "goal_keyword": "Unheard of"}, "goal_kind"),
        ({"goal_kind": "hold", "goal_rounds": "4", "goal_deadline": "3"}, "goal_deadline"),
        ({"goal_kind": "hold", "goal_objectives": "2", "goal_objective": "1"}, "goal_objective"),
        ({"goal_kind": "survive"}, "goal_last_round"),
        ({"goal_kind": "leave", "goal_leavers": "7"}, "goal_leavers"),
        ({"goal_kind": "dance"}, "goal_kind"),
    ],
)
def test_a_goal_that_the_mission_cannot_meet_is_refused_at_its_field(master, things, answers, field):
    assert f'id="id_{field}_error"' in submit(master, NEW, written(things, **answers)).text
    assert not Mission.objects.filter(name="Raid").exists()


def test_the_service_refuses_it_too(things):
    with pytest.raises(Refused, match="too few"):
        raid(things, task=Task(GoalKind.ESCORT), objectives=1)


def test_allies_notes_and_the_board_reach_a_copy_and_the_battle(master, things):
    allies = rows("allies", {"profile": things.profile.pk, "name": AWKWARD})
    submit(
        master, NEW, written(things, goal_kind="kill", goal_quarry=things.profile.pk, notes="Trap", **allies)
    )
    Mission.objects.filter(name="Raid").update(board=things.mission.board)

    copy = copy_mission(Mission.objects.get(name="Raid"))

    record, setup = mission_record(copy), set_up(copy, 4)
    assert (record.notes, record.board, record.allies[0].name) == ("Trap", things.mission.board, AWKWARD)
    assert (setup.allies[0].name, setup.goals[0].task.profile) == (AWKWARD, setup.profiles[0].key)


def test_an_allys_profile_cannot_be_deleted(things):
    raid(things, allies=[Ally(profile=things.profile)])
    with pytest.raises(Refused, match="Raid"):
        delete_profile(things.profile)


@pytest.mark.rule("GOAL-13")
@pytest.mark.parametrize(
    ("written_for", "party", "counts"),
    [(4, 4, [1, 2, 5]), (4, 6, [1, 3, 8]), (4, 2, [1, 1, 3]), (6, 1, [1, 1, 1]), (0, 1, [1, 2, 5])],
)
def test_enemies_scale_to_the_party(things, written_for, party, counts):
    setup = set_up(raid(things, 1, 2, 5, written_for=written_for), party)
    assert [wave.count for wave in setup.waves] == counts


@pytest.mark.rule("GOAL-13")
def test_scaling_keeps_the_battle_within_its_limit_and_the_goal_within_reach(things):
    assert sum(wave.count for wave in set_up(raid(things, 40, 2, written_for=1), 6).waves) == MOST_ENEMIES
    hunt = raid(things, 8, written_for=4, task=Task(GoalKind.KILL, count=6))
    assert [set_up(hunt, party).goals[0].task.count for party in (2, 6)] == [4, 6]


def test_the_preview_shows_the_scaling_and_saves_nothing(master, things):
    form = fields_of(master.get(NEW).text) | written(things, written_for="2")

    preview = master.post(f"{NEW}?preview", form).text

    assert re.findall(r"<td>(\d+)", preview)[:6] == ["2", "4", "6", "8", "10", "12"]
    assert not Mission.objects.filter(name="Raid").exists()


@pytest.mark.rule("GOAL-12")
def test_a_secondary_that_cannot_be_met_is_not_drawn(things, owner):
    tasks = {
        "crate": Task(GoalKind.OPEN),
        "three leave": Task(GoalKind.LEAVE, count=3),
        "long": Task(GoalKind.SURVIVE, rounds=8),
        "kill": Task(GoalKind.KILL, count=2),
    }
    pool = [save_secondary(Secondary(owner=owner, name=name, task=task)) for name, task in tasks.items()]
    mission = raid(things, 2, pool=pool, secondaries_drawn=3)

    assert [goal.name for goal in set_up(mission, 2, round_limit=5).goals[1:]] == ["kill"]
    assert [goal.name for goal in set_up(mission, 3).goals[1:]] == ["three leave", "long", "kill"]


def test_a_secondary_has_a_goal_too(master):
    submit(master, reverse("missions:new_secondary"), {"name": "Run", "goal_kind": "leave", "goal_exit": "2"})

    assert Secondary.objects.get().task == Task(GoalKind.LEAVE, objective=2)
    assert (
        "Leave the board · all the living · objective 2" in master.get(reverse("missions:secondaries")).text
    )


def test_the_editor_saves_before_it_goes_to_the_board(master, things):
    response = submit(master, NEW, written(things, then="board"))
    assert response.url.startswith(reverse("missions:board", args=[Mission.objects.get(name="Raid").pk]))


def test_a_mission_whose_quarry_lost_its_keyword_is_sent_to_be_mended_instead_of_copied(master, things):
    things.profile.keywords = "Boss"
    mission = raid(things, 1, task=Task(GoalKind.KILL, keyword="Boss"))

    page = master.post(reverse("missions:copy", args=[mission.pk]), follow=True).text

    assert "Too few of the enemies" in page
    assert Mission.objects.filter(name__startswith="Raid").count() == 1


def test_an_enemy_keeps_the_keyword_that_a_primary_goal_needs(things):
    def save(keywords):
        things.profile.refresh_from_db()
        things.profile.keywords = keywords
        save_profile(things.profile, list(things.profile.weapons.all()), things.profile.revision)

    save("Chief")
    mission = raid(things, 1)
    mission.task = Task(kind=GoalKind.KILL, keyword="Chief")
    save_mission(mission, list(mission.waves.all()), (), mission.revision)
    with pytest.raises(Refused, match="Raid"):
        save("Boss")
    things.profile.refresh_from_db()
    assert things.profile.keywords == "Chief"
