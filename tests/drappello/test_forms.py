"""What forms have in common: folds, file buttons, and asking before a loss."""

import re
from html.parser import HTMLParser

import pytest
from django.urls import reverse

from accounts import invitations, passwords
from accounts.services import create_account
from campaign.stages import planned_missions
from missions.models import Mission
from stratagems.models import Card
from tests.campaign.world import PASSWORD, build
from tests.skirmish.table import Table, client_of
from tests.stratagems.library import submit

pytestmark = pytest.mark.django_db


@pytest.fixture
def world():
    return build(open_stage=False)


class _Unfolded(HTMLParser):
    """The names of the fields that are in no fold."""

    def __init__(self, html):
        super().__init__()
        self.names, self._within = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("details", "template"):
            self._within.append("open" in attrs)
        elif tag in ("input", "select", "textarea") and attrs.get("type") != "hidden" and all(self._within):
            self.names.add(attrs["name"])

    def handle_endtag(self, tag):
        if tag in ("details", "template"):
            self._within.pop()


def test_long_forms_open_on_what_most_people_need(world):
    def unfolded(url):
        return _Unfolded(world.client(world.master).get(url).text).names

    wave = {f"waves-0-{name}" for name in ("profile", "count", "round")}
    assert unfolded("/missions/new/") == {"name", "briefing", "primary", "primary_text", *wave}
    assert unfolded(world.url("settings")) == {"name", "round_limit", "master_cards"}
    assert {"name", "scope", "timing", "condition"} & unfolded(f"/cards/{Card.objects.first().pk}/") == {
        "name",
        "scope",
    }
    enemy = world.planned(1).mission.waves.first().profile
    assert {"wounds", "keywords", "weapons-0-name"} & unfolded(f"/enemies/{enemy.pk}/") == {"wounds"}
    assert "weapons-0-name" in unfolded("/enemies/new/")


def test_every_file_field_has_our_own_button_and_our_own_complaint(world):
    client = world.client(world.master)
    for url in ("/campaigns/", "/packs/", "/enemies/import/", world.url("edit_character", 1)):
        page = client.get(url, headers={"Accept-Language": "it"}).text
        assert page.count('type="file"') == page.count("Scegli un file") == 1
        assert "novalidate" in re.search(r"<form[^>]*multipart[^>]*>", page)[0]


def test_saving_a_sheet_or_an_account_says_so(world):
    client = world.client(world.master)
    assert "is saved." in client.get(submit(client, world.url("edit_character", 1)).url).text
    world.paper()
    assert "is saved." in client.get(submit(client, world.url("account", 1)).url).text


def question(page, label):
    """What the button with this label asks first, if anything."""
    button = re.search(rf"<button([^>]*)>{label}", page)[1]
    return "".join(re.findall(r'data-confirm="([^"]*)"', button))


def test_a_skirmish_asks_before_it_loses_its_link_or_its_draw():
    table = Table()
    page = client_of(table.marta).get(table.url("skirmish")).text
    assert "stop working" in question(page, "Replace the link")
    assert "are lost" in question(page, "Draw again")


def test_a_link_is_not_revoked_or_replaced_unasked(world):
    world.master.user.is_staff = True
    world.master.user.save()
    client, other = world.client(world.master), create_account("Sergio", PASSWORD)
    person = reverse("accounts:person", args=[other.pk])
    assert not question(client.get(person).text, "Make a reset link")
    passwords.start_reset(other)
    invitations.invite("Olga")
    assert "stops working" in question(client.get(person).text, "Make a reset link")
    for url in (person, reverse("accounts:server")):
        assert "stops working" in question(client.get(url).text, "Revoke the link")


def test_taking_out_a_mission_asks_only_if_it_cannot_be_put_back(world):
    borrowed = Mission.objects.create(owner=create_account("Sergio", PASSWORD), name="Borrowed")
    planned_missions.add(world.campaign, borrowed)
    client, url = world.client(world.master), world.url("missions")
    assert not question(client.get(url).text, "Take out")
    assert "cannot put it back" in question(client.get(url, {"q": "borrowed"}).text, "Take out")
