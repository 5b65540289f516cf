"""What the tests of the three library apps share."""

from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import translation

from accounts.services import create_account, create_guest
from characters.models import Kind, Table, TableRow
from characters.services.tables import copy_table, standard_table
from missions.models import EnemyProfile, Mission, Secondary, Wave
from missions.starter import create_missions
from stratagems.models import Card, Deck, DeckEntry
from tests.support.prebuilt import prebuilt

AWKWARD = "Dell'Ombra T’au Niccolò 6\" 🎲 <b>"

starter_missions = prebuilt(create_missions)


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"
    with translation.override("en"):
        yield


@pytest.fixture
def owner(db):
    return create_account("Marta", "a long password")


@pytest.fixture
def master(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def things(owner):
    mission = starter_missions(owner)[0]
    return SimpleNamespace(
        mission=mission,
        profile=mission.waves.first().profile,
        secondary=mission.secondaries.first(),
        deck=mission.deck,
        card=mission.deck.entries.first().card,
        table=copy_table(standard_table(Kind.SCAR), owner),
    )


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.inert = {}, None, 0

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        self.inert += tag in ("template", "footer")
        if self.inert or (tag == "input" and name is None):
            return
        if tag == "input" and attrs["type"] == "checkbox":
            if "checked" in attrs:
                self.values.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag == "input" and attrs["type"] != "file":
            self.values[name] = attrs.get("value", "")
        elif tag in ("select", "textarea"):
            self.open = tag, name
        elif tag == "option" and self.open and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.inert -= tag == "template"
        if tag in ("select", "textarea"):
            self.open = None


def fields_of(html):
    """What a browser would send from the page, left untouched."""
    parser = _Fields()
    parser.feed(html)
    return parser.values


def submit(client, url, changes=()):
    return client.post(url, fields_of(client.get(url).text) | dict(changes))


def rows(prefix, *entries):
    fields = {f"{prefix}-{n}-{name}": value for n, row in enumerate(entries) for name, value in row.items()}
    return fields | {f"{prefix}-TOTAL_FORMS": str(len(entries))}


def _everything():
    models = (Card, Deck, DeckEntry, Table, TableRow, Mission, Wave, EnemyProfile, Secondary)
    return [list(model.objects.values()) for model in models]


def check_owner_only(client, owner, name, args):
    """A route with no arguments is for any master; one with arguments is the owner's alone."""
    url = reverse(name, args=args)
    before = _everything()
    for send in (client.get, client.post):
        assert send(url).url.startswith(reverse("accounts:sign_in"))
    strangers = [create_guest("Gino"), *([create_account("Other", "a long password")] if args else [])]
    for stranger in strangers:
        client.force_login(stranger)
        assert client.get(url).status_code in (404, 405)
        assert client.post(url).status_code == 404
    assert _everything() == before
    for user in [owner] if args else [owner, create_account("Other", "a long password")]:
        client.force_login(user)
        response = client.get(url)
        if response.status_code == 405:
            response = client.post(url, follow=True)
        assert response.status_code == 200
