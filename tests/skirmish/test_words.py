"""What the pages of a skirmish tell people is what the battle does."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from battles import services as battles
from engine.data.base import Side
from engine.data.commands import MASTER, Correct
from engine.data.setup import HouseRules
from skirmish.briefing import briefing_of
from tests.skirmish.table import Table, choices, client_of

pytestmark = pytest.mark.django_db
OPEN = HouseRules(modules=("open_missions",))


def battle_page(table):
    return client_of(table.gino).get(reverse("battles:battle", args=[table.skirmish.battle_id])).text


def test_the_miniatures_are_numbered_as_in_the_battle_which_also_gives_their_kinds():
    table = Table()
    set_up = client_of(table.gino).get(table.skirmish.get_absolute_url()).text
    units = battles.state_of(table.started().skirmish.battle).units.values()
    page = battle_page(table)
    for foes in briefing_of(table.skirmish.plan).foes:
        numbers = ", ".join(str(u.number) for u in units if u.side == Side.ENEMY and u.name == foes.name)
        assert re.search(f"Miniatures? {numbers} · Enemy start {foes.start}", set_up)
        assert f"{foes.name} {numbers}: {foes.kind}" in page


def test_game_points_are_not_called_victory_points():
    table = Table(choices(house_rules=OPEN))
    client, address = client_of(table.gino), table.skirmish.get_absolute_url()
    pages = [client.get(address).text, battle_page(table.started())]
    table.given_up()
    for page in [*pages, battle_page(table), client.get(address).text]:
        assert "game points" in page.lower()
        assert not re.search(r"\bVP\b|victory point", strip_tags(page))


def test_followers_who_outlive_their_leader_are_not_said_to_have_fallen():
    table = Table().started()
    battles.play(table.skirmish.battle, battles.Actor(MASTER), [Correct("wounds_left", 0, "leader")])
    assert "The leader has fallen." in battle_page(table)
    result = client_of(table.gino).get(table.given_up().skirmish.get_absolute_url()).text
    assert "The leader has fallen." in result
    assert "Survivors" in result
