import pytest
from django.test import Client
from django.urls import reverse

from battles import services
from engine.data.commands import EndTurn
from tests.battles.evening import Evening, client_of
from tests.battles.routes import CASES


@pytest.mark.parametrize("name", CASES)
def test_each_route_checks_who_is_asking(evening, name):
    method, allowed = CASES[name]
    if method == "get":
        services.pause(evening.battle, "note", b"photo")
    url = reverse(name, args=["battle", evening.battle.pk] if name == "battles:feed" else [evening.battle.pk])
    clients = {
        "master": client_of(evening.master.user),
        "player": client_of(evening.ada.user),
        "another master": client_of(Evening().master.user),
        "anonymous": Client(),
    }
    for role, client in clients.items():
        mark = {"do": "mark", "unit": "ada", "rule": "elevated", "on": True}
        body = {
            "data": {"revision": evening.revision, "commands": [mark]},
            "content_type": "application/json",
        }
        response = getattr(client, method)(url, **body if method == "post" else {})
        assert response.status_code in ((200,) if role in allowed else (302, 401, 403, 404)), role


def test_a_stranger_cannot_post_to_the_page(evening):
    before = evening.revision
    assert evening.post(EndTurn("ada"), by=Evening().master).status_code == 404
    assert evening.revision == before


@pytest.mark.parametrize("fields", [{"resume": 1}, {"volley": 1}, {"tray": 1, "dice": "D6", "secret": "on"}])
def test_a_player_cannot_do_the_masters_part(evening, fields):
    assert b"not yours to do" in evening.post(by=evening.ada, **fields).content


def test_a_player_who_loses_their_seat_loses_the_page(evening):
    services.set_seats(evening.battle, {evening.master.user: evening.master.seat})
    assert evening.page(evening.ada).status_code == 404


@pytest.mark.parametrize("path", ["/battles/{}/", "/live/battle/{}/", "/api/v1/battles/{}/"])
def test_a_number_too_large_for_the_database_is_not_found(evening, path):
    assert client_of(evening.master.user).get(path.format(10**30)).status_code == 404
