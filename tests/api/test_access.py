import pytest
from django.db import transaction
from django.urls import reverse

from accounts.services import create_account
from missions.models import EnemyProfile, Secondary
from stratagems.models import Card, Deck
from tests.api.caller import Caller
from tests.api.routes import CASES


@pytest.fixture
def ids(world):
    world.start()
    world.fight(deaths=[1, 2])
    return {
        "campaign": world.campaign.pk,
        "battle": world.stage.battle_id,
        "mission": world.planned(1).mission_id,
        "profile": EnemyProfile.objects.first().pk,
        "secondary": Secondary.objects.first().pk,
        "card": Card.objects.first().pk,
        "deck": Deck.objects.first().pk,
        "own scar": world.reward(1, "scar").pk,
        "other scar": world.reward(2, "scar").pk,
        "history": "markdown",
        "archive": "json",
    }


@pytest.mark.parametrize("who", ["master", "player", "stranger", "anonymous"])
def test_each_route_lets_in_only_those_it_is_for(world, ids, who):
    users = {
        "master": world.master.user,
        "player": world.anna.user,
        "stranger": create_account("Sergio", "x"),
    }
    caller, found, expected = Caller(users.get(who)), {}, {}
    for name, args, methods in CASES:
        url = reverse(f"api:{name}", args=[ids.get(arg, arg) for arg in args])
        for method, allowed in methods.items():
            with transaction.atomic():
                status = caller.send(method, url).status_code
                transaction.set_rollback(True)
            found[method, url] = status if status in (401, 404, 405) else "in"
            expected[method, url] = "in" if who in allowed else 401 if who == "anonymous" else 404
    assert found == expected


def test_a_number_too_large_for_the_database_is_not_found(master, ids):
    for name, args, methods in CASES:
        values = [ids.get(arg, arg) for arg in args]
        for n in range(len(values)):
            url = reverse(f"api:{name}", args=[*values[:n], 10**30, *values[n + 1 :]])
            assert master.refused(next(iter(methods)), url) == (404, "not_found"), url
