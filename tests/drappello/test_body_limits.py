"""Through the ASGI application itself, since Django's test client goes round it."""

import asyncio
import json
import re
from typing import NamedTuple

import httpx
import pytest
from django.urls import reverse

from accounts.services import create_account, create_guest
from campaign.models import Passage
from campaign.story import passages
from drappello import body_limits
from drappello.asgi import application
from drappello.body_limits import MEGABYTE, UPLOADS
from missions.story.data import Prize, PrizeKind
from missions.story.services import save_prize
from tests.campaign.world import PASSWORD, build, signed_in
from tests.missions.scenes.written import with_scenes

pytestmark = pytest.mark.django_db(transaction=True)


class Answer(NamedTuple):
    status: int
    text: str
    megabytes_taken: int


@pytest.fixture(autouse=True)
def _no_lingering(monkeypatch):
    monkeypatch.setattr(body_limits, "LINGER_SECONDS", 0)


def send(path, megabytes, user=None, *, declared=True, language="en"):
    headers = {"host": "laptop", "accept-language": language}
    headers |= {"content-length": str(megabytes * MEGABYTE)} if declared else {}
    if user:
        headers["cookie"] = f"drappello_session={signed_in(user).session.session_key}"
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    sent, taken = [], 0

    async def receive():
        nonlocal taken
        if taken == megabytes:
            await asyncio.Future()
        taken += 1
        return {"type": "http.request", "body": bytes(MEGABYTE), "more_body": taken < megabytes}

    async def keep(message):
        sent.append(message)

    asyncio.run(application(scope, receive, keep))
    assert [message["type"] for message in sent].count("http.response.start") == 1
    return Answer(sent[0]["status"], b"".join(message.get("body", b"") for message in sent).decode(), taken)


@pytest.fixture
def marta():
    return create_account("Marta", PASSWORD)


def test_a_photo_that_declares_too_much_is_refused_unread(marta):
    answer = send(reverse("battles:pause", args=[1]), 600, marta)
    assert (answer.status, answer.megabytes_taken) == (413, 0)
    assert "It must be 50 MB at most." in answer.text


def test_one_that_declares_nothing_is_refused_as_it_passes_the_limit(marta):
    answer = send(reverse("missions:import_units"), 600, marta, declared=False, language="it")
    assert (answer.status, answer.megabytes_taken) == (413, 23)
    assert "al massimo 20 MB" in answer.text


@pytest.mark.parametrize("declared", [True, False])
def test_a_file_within_its_routes_limit_reaches_django(marta, declared):
    # Django then refuses it for having no CSRF token.
    assert send(reverse("missions:import_units"), 20, marta, declared=declared)[::2] == (403, 20)


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    "path", ["/campaigns/import/", "/battles/1/pause/", "/accounts/sign-in/", "/nowhere"]
)
def test_nobody_who_is_not_signed_in_can_send_a_large_body(path, declared):
    answer = send(path, 5, declared=declared)
    assert (answer.status, answer.megabytes_taken) == (413, 0 if declared else 1)
    assert "You are not signed in" in answer.text


def test_a_guest_can_send_a_portrait_and_no_archive():
    guest = create_guest("Anna")
    assert send(reverse("campaign:propose", args=[1]), 5, guest).megabytes_taken == 5
    assert send(reverse("campaign:import"), 5, guest)[::2] == (413, 0)


def test_only_whoever_runs_the_server_can_send_a_backup(marta):
    owner = create_account("Sergio", PASSWORD, is_staff=True)
    assert [send(reverse("backups:upload"), 5, user).megabytes_taken for user in (owner, marta)] == [5, 0]


def test_a_page_with_no_file_takes_a_form_and_no_more(marta):
    assert send(reverse("missions:new"), 2, marta).megabytes_taken == 2
    assert send(reverse("missions:new"), 3, marta)[::2] == (413, 0)


def test_the_api_refuses_in_its_own_form():
    answer = send("/api/v1/campaigns/", 2)
    assert (answer.status, json.loads(answer.text)["error"]["code"]) == (400, "too_large")
    assert answer.megabytes_taken == 0


def test_every_page_that_takes_a_file_has_a_limit_that_the_browser_knows_too():
    world = build()
    client, campaign = world.client(world.master), [world.campaign.pk]
    addresses = {"battles:pause": [world.stage.battle_id], "campaign:edit_character": [*campaign, 1]}
    addresses["campaign:frame_portrait"] = [*campaign, 1]
    addresses |= dict.fromkeys(("campaign:new_character", "campaign:import_characters"), campaign)
    mission = with_scenes(world.planned(1).mission)
    save_prize(mission, Prize("gift", PrizeKind.HANDOUT, "A map"), mission.revision)
    passage = passages.save(Passage(campaign=world.campaign, kind="premise", title="Salt"), 0)
    addresses |= dict.fromkeys(("missions:new_scene", "missions:new_prize"), (mission.pk,)) | {
        "missions:edit_profile": [mission.waves.first().profile_id],
        "missions:edit_scene": [mission.pk, "opening"],
        "missions:edit_prize": [mission.pk, "gift"],
        "campaign:new_passage": campaign,
        "campaign:edit_passage": [*campaign, passage.pk],
        "campaign:add_prize": [*campaign, 1],
    }
    for name, upload in UPLOADS.items():
        if name == "backups:upload":
            # A club's page offers none.
            continue
        if name == "campaign:propose":
            page = world.client(world.anna).get(reverse(name, args=campaign), {"template": "breaker"})
        else:
            page = client.get(reverse(name, args=addresses.get(name)), {"kind": "handout"})
        assert set(re.findall(r'data-most-bytes="(\d+)"', page.text)) == {str(upload.megabytes * MEGABYTE)}, (
            name
        )


@pytest.mark.slow
def test_a_real_sender_gets_the_answer_without_sending_it_all(server):
    sent = 0

    def photo():
        nonlocal sent
        for sent in range(600):  # noqa: B007
            yield bytes(MEGABYTE)

    headers = {"Content-Length": str(600 * MEGABYTE)}
    response = httpx.post(f"{server.url}/battles/1/pause/", content=photo(), headers=headers, trust_env=False)
    assert (response.status_code, sent < 50, server.health()) == (413, True, 200)
