import json
import re

import pytest
from django.urls import reverse

from campaign.archive.writing import archive
from campaign.people import passes
from tests.campaign.world import build, play_a_stage

TIMES = re.compile(rb'"\d{4}-\d\d-\d\dT[^"]+"')


def test_the_archive_holds_the_campaign_under_its_own_keys(world):
    whole = json.loads(archive(play_a_stage(world).campaign))
    first, second = whole["stages"]
    assert (whole["format"], whole["version"], whole["points"]) == ("drappello-campaign", 2, 3)
    assert (len(whole["party"]), len(whole["missions"]), whole["house_rules"]["round_limit"]) == (6, 6, 20)
    assert [(one["character"], one["faces"], one["row"]["rule"]) for one in first["rewards"]] == [
        ("pg1", [1], "crippled"),
        ("pg2", [3], "piercing"),
    ]
    assert whole["party"][0]["character"]["awards"][0]["source"] == first["key"] == "stage1"
    assert (second["mission"], second["status"], second["battle"]["closed"]) == (
        "mission2",
        "fighting",
        False,
    )


@pytest.mark.slow
def test_the_same_play_gives_the_same_archive_whatever_the_database_ids(db):
    first, second = (
        archive(play_a_stage(build(name, open_stage=False)).campaign) for name in ("Marta", "Sergio")
    )
    assert TIMES.sub(b"", first) == TIMES.sub(b"", second)


def test_the_archive_holds_no_token_or_password(world):
    token, campaign = passes.issue(world.campaign).token, play_a_stage(world).campaign
    whole = archive(campaign).decode()
    secrets = (token, campaign.invitation, campaign.screen, campaign.code, world.master.user.password)
    assert [secret for secret in secrets if secret in whole] == []


def test_the_api_gives_base_and_current_values_with_the_reason(world):
    client, pk = play_a_stage(world).client(world.anna), world.campaign.pk
    sheet = client.get(reverse("api:sheet", args=[pk, 1])).json()
    base = sheet["base"]["stats"]["move"]
    assert sheet["current"]["move"] == {
        "value": base - 1,
        "base": base,
        "modifiers": [{"rule": "crippled", "amount": -1}],
    }
    assert (sheet["player"], len(sheet["history"])) == ("Anna", 2)
    assert client.get(reverse("api:sheets", args=[pk])).json()["results"][0] == sheet
    [listed] = client.get(reverse("api:campaigns")).json()["results"]
    assert (listed["id"], listed["role"], listed["battle"]) == (pk, "player", world.stage.battle_id)
