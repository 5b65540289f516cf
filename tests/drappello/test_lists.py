"""Lists that can grow have search and pages."""

import re

import pytest
from django.utils import timezone

from campaign.home.services import create
from campaign.stages import planned_missions
from characters.models import Kind
from characters.services.tables import copy_table, standard_table
from missions.models import EnemyProfile, Mission, Secondary
from skirmish.models import Skirmish
from stratagems.models import Deck
from tests.campaign.world import build
from tests.skirmish.table import Table, client_of

pytestmark = pytest.mark.django_db
NAMES = [f"Zed{number:02}" for number in range(26)]


@pytest.fixture
def world():
    return build(open_stage=False)


def listed(client, url, **query):
    page = client.get(url, query).text
    return set(re.findall(r"Zed\d\d", re.sub(r"<(input|option)[^>]*>[^<]*", "", page)))


def check(client, url):
    first, second = listed(client, url), listed(client, url, page=2)
    assert first.isdisjoint(second)
    assert first | second == set(NAMES)
    assert listed(client, url, q="ZÉD25") == {"Zed25"}
    assert 'role="search"' in client.get(url).text
    assert "Nothing matches “dragon”" in client.get(url, {"q": "dragon"}).text


@pytest.mark.parametrize(("model", "url"), [(Mission, "/missions/"), (Secondary, "/secondaries/")])
def test_the_library(world, model, url):
    model.objects.bulk_create(model(owner=world.master.user, name=name) for name in NAMES)
    check(world.client(world.master), url)


def test_a_mission_is_found_by_its_enemies(world):
    mission = world.planned(1).mission
    EnemyProfile.objects.filter(waves__mission=mission).update(name="Wyvern")
    found = world.client(world.master).get("/missions/", {"q": "wyvern"}).context["missions"]
    assert mission in found
    assert len(found) < Mission.objects.count()


def test_cards_and_decks_share_one_search(world):
    client = world.client(world.master)
    Deck.objects.create(owner=world.master.user, name="Mortal foes")
    shown = client.get("/cards/", {"q": "mortal"}).context
    assert [deck.name for deck in shown["decks"].items] == ["Mortal foes"]
    assert 0 < len(shown["cards"]) < len(client.get("/cards/").context["cards"])
    assert "Nothing matches" in client.get("/cards/", {"q": "dragon"}).text


def test_campaigns(world):
    for name in NAMES:
        create(world.master.user, name)
    check(world.client(world.master), "/campaigns/")


def test_tables(world):
    for name in NAMES:
        table = copy_table(standard_table(Kind.SCAR), world.master.user)
        table.name = name
        table.save()
    check(world.client(world.master), "/tables/")


def test_a_campaigns_missions_and_their_printing(world):
    for name in NAMES:
        planned_missions.add(world.campaign, Mission.objects.create(owner=world.master.user, name=name))
    client = world.client(world.master)
    check(client, world.url("missions"))
    check(client, world.url("printing"))


def test_a_mission_that_is_found_moves_as_in_the_whole_list_and_the_search_stays(world):
    client, second = world.client(world.master), world.planned(2)
    assert second.chapter == world.planned(1).chapter
    page = client.get(world.url("missions"), {"q": second.mission.name}).text
    assert 'name="position" value="1"' in page
    action = re.search(rf'action="({world.url("arrange")}[^"]*)"', page)[1]
    after = client.post(action, {"leg": second.pk, "position": 1}, follow=True)
    assert [one["planned"].position for one in after.context["progress"]] == [1]


def test_past_skirmishes_and_their_download():
    table = Table().given_up()
    played = Skirmish.objects.get()
    for name in NAMES:
        copy = Skirmish.objects.create(
            owner=table.marta,
            name=name,
            seed=1,
            plan_data=played.plan_data,
            result_data=played.result_data,
            finished_at=timezone.now(),
        )
        copy.players.create(user=table.marta)
    client = client_of(table.marta)
    check(client, "/skirmish/")
    page = client.get("/skirmish/", {"q": "zed25"}).text
    assert all("q=zed25" in link for link in re.findall(r'href="([^"]*)" download', page) or [""])
