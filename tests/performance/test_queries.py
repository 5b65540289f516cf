"""The busy pages make a fixed number of queries, however large the party, the log and the campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles import services
from battles.pages.buttons import encode
from campaign.party.services import retire
from campaign.people.members import join
from engine.data.commands import EndTurn, Mark, ServerRoll
from tests.campaign.world import build

# They include reading the session and the user. Two of the action's open and close its transaction.
PINNED = {
    "dashboard": 11,
    "phone": 9,
    "shared screen": 7,
    "action": 16,
    "sheet": 11,
    "master's home": 24,
    "player's home": 20,
    "poll": 4,
    "API": 5,
}


def play_on_paper(world, stages):
    for number in range(stages):
        world.paper(crates=[1, 2])
        for character in (1, 2):
            world.modify(character, 1 + number // 2, weapon=1 + number % 2)
        world.close()


def fight(world, toggles):
    world.start()
    world.play(ServerRoll())
    for number in range(toggles):
        world.play(Mark("pg1", "elevated", number % 2 == 0))
    while (acting := world.state.turn.unit) != "pg1":
        world.play(EndTurn(acting))


def young():
    world = build(open_stage=False)
    for number in range(3, 7):
        retire(world.slot(number))
    play_on_paper(world, 1)
    fight(world, 1)
    return world


def old():
    world = build(open_stage=False)
    for number in range(3, 7):
        join(world.campaign, f"Player {number}", world.slot(number))
    play_on_paper(world, 6)
    fight(world, 30)
    return world


def queries(client, url, form=None):
    with CaptureQueriesContext(connection) as made:
        response = client.post(url, form) if form else client.get(url)
    assert response.status_code == 200
    return len(made)


@pytest.mark.django_db
@pytest.mark.parametrize("campaign", [young, old])
def test_the_busy_pages_make_the_pinned_number_of_queries(campaign):
    world = campaign()
    master, anna, battle = world.client(world.master), world.client(world.anna), world.stage.battle
    page = reverse("battles:battle", args=[battle.pk])
    for client in (master, anna):
        # The first visit of a day also renews the cookies.
        client.get(page)
    assert {
        "dashboard": queries(master, page),
        "phone": queries(anna, page),
        "shared screen": queries(world.client(None), f"/screen/{world.campaign.screen}/"),
        "action": queries(anna, page, {"c": encode(EndTurn("pg1")), "revision": battle.revision}),
        "sheet": queries(anna, world.url("character", 1)),
        "master's home": queries(master, world.url("campaign")),
        "player's home": queries(anna, world.url("campaign")),
        "poll": queries(anna, f"/live/battle/{battle.pk}/"),
        "API": queries(anna, f"/api/v1/battles/{battle.pk}/"),
    } == PINNED


@pytest.mark.django_db
def test_a_repeated_request_is_found_without_reading_the_whole_log():
    world = build()
    battle, actor = world.stage.battle, services.Actor(None, world.anna.user)
    with CaptureQueriesContext(connection) as made:
        services.repeated(battle, actor, "a key")
    [query] = made
    # Both databases can then use the partial index, `a_request_acts_once`.
    assert """NOT ("battles_entry"."key" = '')""" in query["sql"]
