import html
import json

import pytest

from campaign.aftermath import applying, results
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.models import Stage
from common.refusals import Refused
from missions.models import Mission
from tests.campaign.history.reading import exported
from tests.printing.reading import Printed

FIVE_POINTS = ("primary", "secondary1", "secondary2")


def api(world):
    return f"/api/v1/campaigns/{world.campaign.pk}/stages/1/"


def secondaries(stage):
    return [goal for goal in stage.goals if not goal.primary]


@pytest.mark.rule("CAMP-2")
def test_it_scores_no_more_secondaries_than_its_mission_draws(world):
    world.paper(goals=FIVE_POINTS)
    master = world.client(world.master)
    page = master.post(world.url("correct", 1), {"goal": "secondary3", "done": 1}, follow=True).text
    refused = master.patch(api(world), {"goals": {"secondary3": True}}, "application/json")
    assert ("Untick another first" in page, refused.status_code, world.stage.points) == (True, 409, 5)
    swap = {"goals": {"secondary3": True, "secondary1": False}}
    answer = master.patch(api(world), swap, "application/json").json()
    assert (answer["points"], answer["secondaries_drawn"]) == (5, 2)


def test_the_page_says_how_many_were_drawn_and_offers_no_more(world):
    stage = world.paper(goals=FIVE_POINTS)
    page = world.client(world.master).get(world.url("stage", 1)).text
    assert "2 of these secondaries were drawn" in page
    assert page.count(" disabled>Mark as achieved") == len(secondaries(stage)) - 2


def test_editing_the_mission_afterwards_changes_nothing_even_through_an_archive(world):
    world.paper(goals=FIVE_POINTS)
    Mission.objects.update(secondaries_drawn=3)
    copy = import_archive(None, archive(world.fresh()))
    for stage in (world.stage, copy.stages.get()):
        with pytest.raises(Refused):
            results.tick_goal(stage, "secondary3", done=True)


def test_a_mission_that_draws_none_lists_none(world):
    Mission.objects.update(secondaries_drawn=0)
    assert secondaries(world.paper()) == []


def test_the_pool_is_that_of_this_squad_and_these_house_rules(world):
    secondary = world.planned(1).mission.secondaries.first()
    secondary.task_data = {"kind": "survive", "rounds": 15}
    secondary.save()
    world.set_rules(round_limit=12)
    assert secondary.name not in [goal.name for goal in world.paper().goals]


def test_a_secondary_keeps_what_it_asks_for(world):
    tasks = {one.name: one.task for one in world.planned(1).mission.secondaries.all()}
    assert {goal.name: goal.task for goal in secondaries(world.paper())} == tasks


@pytest.mark.parametrize("reader", ["master", "anna"])
def test_no_page_or_file_lists_a_secondary_that_was_not_ticked(world, reader):
    pool = secondaries(world.paper(goals=["secondary2"]))
    world.close()
    member = getattr(world, reader)
    client = world.client(member)
    pages = [client.get(url).text for url in (world.url("stage", 1), world.url("history"), api(world))]
    files = [exported(member, name) for name in ("markdown", "html", "csv")]
    for text in (*map(html.unescape, pages), *map(html.unescape, files)):
        assert [goal.key for goal in pool if goal.name in text] == ["secondary2"]
    for url in (world.url("export", "pdf"), world.url("print_stage", 1)):
        printed = Printed(client.get(url).content)
        assert [goal.key for goal in pool if goal.name in printed] == ["secondary2"]


def test_a_stage_confirmed_with_too_many_keeps_its_points_and_can_still_be_corrected(world):
    Mission.objects.update(secondaries_drawn=3)
    world.paper(goals=[*FIVE_POINTS, "secondary3"])
    world.close()
    Mission.objects.update(secondaries_drawn=2)
    Stage.objects.update(secondaries_drawn=None)
    whole = json.loads(archive(world.fresh()))
    del whole["stages"][0]["secondaries_drawn"]
    assert import_archive(None, json.dumps(whole).encode()).stages.get().points == 6
    applying.take_back(world.stage, 0)
    results.tick_goal(world.stage, "primary", done=False)
    results.tick_goal(world.stage, "primary", done=True)
    assert world.stage.points == 6
    results.tick_goal(world.stage, "secondary3", done=False)
    with pytest.raises(Refused):
        results.tick_goal(world.stage, "secondary3", done=True)
