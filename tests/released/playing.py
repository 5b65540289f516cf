"""Carrying on with a stored battle."""

from django.urls import reverse

from battles.pages.buttons import encode
from battles.store import state_of
from engine.bots import next_command


def tap(client, battle, *commands):
    """Posts them from the battle's page, and returns the state after."""
    battle.refresh_from_db()
    before = battle.revision
    fields = {"revision": before, "c": encode(*commands)}
    assert client.post(reverse("battles:battle", args=[battle.pk]), fields).status_code < 400
    battle.refresh_from_db()
    assert battle.revision == before + 1
    return state_of(battle)


def tap_what_a_bot_would(client, battle):
    return tap(client, battle, next_command(state_of(battle), lambda sides: sides))


def opens(client, *urls):
    for url in urls:
        assert client.get(url, follow=True).status_code == 200, url
