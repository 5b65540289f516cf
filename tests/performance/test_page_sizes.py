"""Pages that list what a master keeps adding to stay small, and between them show all of it."""

import json
import re

import pytest

from benchmarks.long_work.files import long_archive
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.history import views
from characters.starter import create_party
from missions.models import Mission, Secondary
from tests.campaign.world import build

pytestmark = pytest.mark.django_db


@pytest.fixture
def world():
    return build(open_stage=False)


def found_over_pages(client, url, pattern):
    found, number = [], 1
    while True:
        page = client.get(url, {"page": number})
        assert len(page.content) < 200_000
        found += re.findall(pattern, page.text)
        if not re.search(rf'href="[^"]*page={(number := number + 1)}\b', page.text):
            return found


def test_the_missions_and_the_secondaries(world):
    owner, client = world.master.user, world.client(world.master)
    Mission.objects.bulk_create(Mission(owner=owner, name=f"Raid {n}", primary="Win") for n in range(100))
    Secondary.objects.bulk_create(Secondary(owner=owner, name=f"Errand {n}") for n in range(200))
    assert len(set(found_over_pages(client, "/missions/", r"<strong>Raid (\d+)"))) == 100
    assert len(set(found_over_pages(client, "/secondaries/", r"<strong>Errand (\d+)"))) == 200


def test_a_masters_characters(world):
    for _party in range(10):
        create_party(world.master.user)
    assert (
        len(set(found_over_pages(world.client(world.master), world.url("characters"), r"copy=(\d+)"))) == 66
    )


def test_the_history_a_career_and_a_stages_log(world, monkeypatch):
    world.start()
    world.fight()
    world.close()
    campaign = import_archive(world.master.user, long_archive(json.loads(archive(world.campaign)), 14))
    client, home = world.client(world.master), campaign.get_absolute_url()
    log, line = f"{home}stages/1/log/", r"<li>(.*?)</li>"
    whole = re.findall(line, client.get(log).text)
    monkeypatch.setattr(views, "CAREER_STAGES_TO_A_PAGE", 5)
    monkeypatch.setattr(views, "LINES_TO_A_PAGE", 10)

    stages = [str(number) for number in range(1, 15)]
    assert found_over_pages(client, f"{home}history/", r'<article id="stage-(\d+)"') == stages
    assert 'id="stage-13"' not in client.get(f"{home}history/").text
    links = found_over_pages(client, f"{home}party/1/career/", r'href="([^"]*)#(stage-\d+)"')
    assert len(links) == 14
    assert all(f'id="{anchor}"' in client.get(page).text for page, anchor in links[11:13])
    assert len(whole) > 10
    assert found_over_pages(client, log, line) == whole
