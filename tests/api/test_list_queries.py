"""Every list makes the same number of queries for one result as for all."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.home.services import create
from campaign.models import Passage
from campaign.story import forks, marks, passages
from engine.data.commands import ServerRoll
from tests.api.caller import schema
from tests.campaign.world import play_a_stage


def queries(master, path, limit):
    with CaptureQueriesContext(connection) as made:
        results = master.get(f"{path}?limit={limit}")["results"]
    return len(made), len(results)


def test_no_list_makes_a_query_for_each_result(world, master):
    for number in (1, 2):
        passages.save(Passage(campaign=world.campaign, kind="chapter", chapter=number, title="A title"), 0)
        marks.set_mark(world.campaign, f"Fact {number}", on=True)
        forks.set_ways(world.planned(number + 2), forks.Ways(after_id=world.planned(1).pk))
    passages.save(Passage(campaign=world.campaign, kind="premise", title="A title"), 0)
    play_a_stage(world).play(ServerRoll())
    create(world.master.user, "Another")
    lists = [
        path
        for path, methods in schema()["paths"].items()
        if any(parameter["name"] == "limit" for parameter in methods.get("get", {}).get("parameters", ()))
    ]
    assert len(lists) >= 10
    # A token's first use of the day is written down.
    master.get("campaigns/")
    for template in lists:
        path = template.format(id=world.stage.battle_id if "battles" in template else world.campaign.pk)
        (for_one, _one), (for_all, results) = queries(master, path, 1), queries(master, path, 200)
        assert (results > 1, for_all) == (True, for_one), path
