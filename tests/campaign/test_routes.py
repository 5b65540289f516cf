import pytest
from django.db import transaction
from django.urls import reverse

from campaign.people import passes
from characters.services.sheets import set_portrait
from tests.campaign.routes import ANONYMOUS, ANYBODY, MASTER, PLAYER, ROUTES, STRANGER
from tests.campaign.world import build, signed_in

FIELDS = (
    *("award", "weapon", "leg", "number", "position", "mission", "member", "character", "place", "reward"),
    *("face", "goal", "done", "attempt", "pass", "player", "stand_in", "was", "key", "name", "revision"),
)


@pytest.fixture
def table(world):
    set_portrait(world.slot(1).character, b"jpeg")
    passes.issue(world.campaign, world.bruno)
    world.start()
    world.fight(deaths=[1, 2], crates=[3])
    return world


def verdict(response):
    if response.status_code == 302 and response.url.startswith(reverse("accounts:sign_in")):
        return "sign in"
    return "allowed" if response.status_code in (200, 302) else response.status_code


@pytest.mark.parametrize("who", ANYBODY)
def test_every_url_lets_in_only_those_it_is_for(table, who):
    stranger = build("Sergio", open_stage=False).master
    client = table.client(
        {MASTER: table.master, PLAYER: table.anna, STRANGER: stranger, ANONYMOUS: None}[who]
    )
    found, expected = {}, {}
    for route in ROUTES:
        url = reverse(route.name, args=route.args(table))
        with transaction.atomic():
            found[route.method, url] = verdict(getattr(client, route.method)(url))
            transaction.set_rollback(True)
        unknown = 401 if route.name.startswith("api:") else "sign in"
        refusal = unknown if who == ANONYMOUS else 404
        expected[route.method, url] = "allowed" if who in route.allowed else refusal
    assert found == expected


@pytest.mark.parametrize("junk", ["", "-1", "1", "9" * 30, "<b>\0"])
@pytest.mark.slow
def test_junk_in_any_form_is_answered_with_a_page(table, junk):
    client = table.client(table.master)
    for route in (route for route in ROUTES if route.method == "post"):
        with transaction.atomic():
            url = reverse(route.name, args=route.args(table))
            assert client.post(url, dict.fromkeys(FIELDS, junk)).status_code in (200, 302), url
            transaction.set_rollback(True)


def test_nothing_is_changed_by_a_get(table):
    client, revision = table.client(table.master), table.fresh().revision
    for route in ROUTES:
        client.get(reverse(route.name, args=route.args(table)))
    assert table.fresh().revision == revision


def test_a_guest_cannot_create_a_campaign(world):
    assert signed_in(world.anna.user).post(reverse("campaign:list"), {"name": "Mine"}).status_code == 404


def test_a_number_too_large_for_the_database_is_not_found(table):
    client = table.client(table.master)
    for route in (route for route in ROUTES if route.name != "campaign:stage"):
        args = route.args(table)
        for position in (n for n, arg in enumerate(args) if isinstance(arg, int)):
            url = reverse(route.name, args=[*args[:position], 10**30, *args[position + 1 :]])
            assert getattr(client, route.method)(url).status_code == 404, url
