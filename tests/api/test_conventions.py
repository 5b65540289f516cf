from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from rest_framework.throttling import SimpleRateThrottle

from accounts.models import Receipt
from accounts.services import create_account
from campaign.models import Campaign
from stratagems.models import Deck
from tests.api.caller import Caller, schema
from tests.support.waiting import at_once


@pytest.fixture
def caller(db):
    return Caller(create_account("Marta", "x"))


def test_the_schema_is_valid_and_gives_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/battles/{id}/commands/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.parametrize(
    ("method", "path", "body", "refusal"),
    [
        ("get", "nothing/", None, (404, "not_found")),
        ("post", "/api/v2/campaigns/", {}, (404, "not_found")),
        ("delete", "campaigns/", None, (405, "method_not_allowed")),
        ("get", "campaigns/?limit=201", None, (400, "invalid", "limit")),
        ("post", "campaigns/", b"{", (400, "parse_error")),
        ("post", "campaigns/", b'{"name": "\\ud800"}', (400, "parse_error")),
        pytest.param("post", "campaigns/", b"[" * 100_000, (400, "parse_error"), id="deep"),
        pytest.param("post", "campaigns/", {"name": "x" * 1_000_000}, (400, "too_large"), id="large"),
        ("post", "campaigns/", [], (400, "invalid", "body")),
        ("post", "campaigns/", {"name": 1}, (400, "invalid", "name")),
        ("post", "campaigns/", {"name": "a\0"}, (400, "invalid", "name")),
        ("post", "campaigns/", {"nome": "a"}, (400, "invalid", "nome")),
        ("post", "decks/", {"name": "a", "cards": [{}]}, (400, "invalid", "cards[0].card")),
    ],
)
def test_errors_have_one_shape(caller, method, path, body, refusal):
    assert caller.refused(method, path, body) == refusal


def test_a_session_needs_its_csrf_token_to_write(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(create_account("Marta", "x"))
    response = client.post("/api/v1/decks/", {"name": "a"}, content_type="application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (403, "permission_denied")


def test_lists_come_in_pages(caller):
    made = [caller.post("decks/", {"name": name}) for name in "abc"]
    first = caller.get("decks/?limit=2")
    second = caller.get(first["next"].removeprefix("http://testserver"))
    assert (first["count"], first["results"] + second["results"], second["next"]) == (3, made, None)


def test_a_write_sent_again_with_its_key_acts_once(caller):
    assert caller.refused("post", "campaigns/", {"name": ""}, key="k")[0] == 400
    first, again = (caller.post("campaigns/", {"name": "T’au"}, key="k") for _ in range(2))
    assert (first, Campaign.objects.count()) == (again, 1)
    assert caller.refused("post", "campaigns/", {"name": "Other"}, key="k") == (409, "key_reused")
    assert caller.refused("post", "campaigns/", {}, key="k" * 65) == (400, "invalid", "Idempotency-Key")


def test_a_key_is_its_users_own_and_lasts_a_day(caller):
    for sender in (caller, Caller(create_account("Sergio", "x"))):
        sender.post("decks/", {"name": "a"}, key="k")
    Receipt.objects.update(created_at=F("created_at") - timedelta(hours=25))
    caller.post("decks/", {"name": "a"}, key="k")
    assert Deck.objects.count() == 3


def test_twin_requests_at_the_same_moment_act_once(transactional_db):
    caller = Caller(create_account("Marta", "x"))
    schema()  # Its first build is not safe in two threads at once.
    first, second = at_once(*[lambda: caller.post("decks/", {"name": "a"}, key="k")] * 2)
    assert (first, Deck.objects.count()) == (second, 1)


def test_too_many_requests_are_told_when_to_come_back(master, anna, home, monkeypatch):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"user": "3/day", "exports": "1/day"})
    paths = (home + "export/markdown/", home + "export/markdown/", home, home)
    answers = [master.send("get", path) for path in paths]
    assert [answer.status_code for answer in answers] == [200, 429, 200, 429]
    assert int(answers[-1]["Retry-After"]) > 0
    assert anna.get(home)["role"] == "player"
