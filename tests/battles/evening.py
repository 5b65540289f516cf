"""A stored battle with people seated at it: Ada acts first, then Bo, then the enemies."""

import re

from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.models import User
from accounts.services import create_guest
from battles import screens, services
from battles.hosts import Host
from battles.models import Battle
from battles.pages.buttons import encode
from battles.services import Actor
from battles.store import state_of
from common.regions import HEADER
from engine.core.steps import open_prompt
from engine.data.commands import MASTER, Faces
from tests.engine.table import Table, pg, player


def scripted(*faces):
    script = list(faces)
    return lambda _sides: script.pop(0)


def client_of(user):
    client = Client(headers={"accept-language": "en"})
    client.force_login(user)
    return client


class Evening:
    def __init__(self, *party, initiative=True, **table):
        party = party or (pg("ada"), pg("bo"))
        self.battle = services.open_battle(Table(*party, initiative=(), **table).setup, die=lambda _sides: 1)
        count = User.objects.count()
        self.master = Actor(MASTER, User.objects.create(username=f"master{count}", name="Master"))
        self.players = {sheet.key: Actor(player(sheet.key), create_guest(sheet.name)) for sheet in party}
        self.ada, self.bo = self.players.get("ada"), self.players.get("bo")
        services.set_seats(self.battle, {a.user: a.seat for a in (self.master, *self.players.values())})
        if initiative:
            due = open_prompt(self.state).seats
            self.play(*(Faces((max(1, 6 - n),), unit) for n, unit in enumerate(due)))

    @property
    def state(self):
        self.battle.refresh_from_db()
        return state_of(self.battle)

    @property
    def revision(self):
        self.battle.refresh_from_db()
        return self.battle.revision

    @property
    def url(self):
        return reverse("battles:battle", args=[self.battle.pk])

    def lost(self, unit):
        return self.state.units[unit].front.lost

    def play(self, *commands, by=None, dice=(), **more):
        return services.play(self.battle, by or self.master, commands, **{"die": scripted(*dice)} | more)

    def undo(self, by=None):
        self.battle.refresh_from_db()
        return services.undo(self.battle, by or self.master, services.last_step(self.battle).number)

    def page(self, by=None, query=""):
        return client_of((by or self.master).user).get(self.url + query)

    def region(self, name, by=None):
        """What that region of a screen is drawn from."""
        self.battle.refresh_from_db()
        with translation.override("en"):
            screen = screens.seated(self.battle, by or self.master, Host())
        return next(one.value for one in screen if one.name == name)

    def post(self, *commands, by=None, **fields):
        data = {"revision": self.revision, **({"c": encode(*commands)} if commands else {}), **fields}
        return client_of((by or self.master).user).post(self.url, data)


@transaction.atomic
def received(evening, query=""):
    """All that a player's device and the TV get, hashes included, under one id for any battle."""
    battle, client = Battle.objects.get(pk=evening.battle.pk), client_of(evening.ada.user)
    battle.pk = 10**6
    battle.save()
    for rows in (evening.battle.entries, evening.battle.seats):
        rows.update(battle=battle)
    page, log, api = (
        reverse(name, args=[battle.pk]) for name in ("battles:battle", "battles:log", "api:battle")
    )
    answers = [client.get(url).text for url in (page + query, log, api)]
    answers += [client.get(page + query, headers={HEADER: "none"}).text, screens.shared(battle).whole()]
    transaction.set_rollback(True)
    return [re.sub(r'csrfmiddlewaretoken" value="\w+|data-sitting="\d+', "", answer) for answer in answers]
