"""What the pages of a skirmish tell people is what the battle does."""

import re
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from battles import services as battles
from engine.bots import next_command
from engine.data.base import Side
from engine.data.commands import MASTER, Correct
from engine.data.setup import HouseRules
from skirmish.briefing import briefing_of
from tests.rulebook.switches.fitted import most_modules
from tests.skirmish.table import Table, choices, client_of, url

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
        assert f"Enemy start {foes.start}: {foes.name}" in set_up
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


def of_a_master(page):
    return re.findall(r".{0,40}(?<!no )\bmaster.{0,20}", strip_tags(page.text), re.IGNORECASE)


def test_nothing_in_a_skirmish_speaks_of_a_master():
    table = Table(choices(house_rules=HouseRules(modules=most_modules())))
    owner, guest = client_of(table.marta), client_of(table.gino)
    pages = [guest.get(table.skirmish.get_absolute_url()), owner.get(url("index")), guest.post(url("index"))]
    battle, dice = table.started().skirmish.battle, Random(1)
    address = reverse("battles:battle", args=[battle.pk])

    def play(*commands):
        battles.play(battle, battles.Actor(MASTER), commands, die=lambda sides: dice.randint(1, sides))
        pages.append(guest.get(address))

    while not (state := battles.state_of(battle)).done:
        play(next_command(state, lambda _sides: 1))
    play(Correct("round", 2), Correct("taken", 0, state.markers[0].key), Correct("initiative", 3, "e1"))
    table.given_up()
    addresses = [
        *(table.url("export", extension) for extension in ("md", "csv")),
        *map(reverse, ("accounts:account", "accounts:delete", "campaign:list")),
        *(reverse("battles:log", args=[battle.pk]), table.skirmish.get_absolute_url()),
        *("/left/?topic=battle", "/nowhere/"),
    ]
    pages += [*map(guest.get, addresses), client_of(None).get(address, follow=True)]
    assert [page.status_code for page in pages if page.status_code != 200] == [404, 404]
    assert [found for page in pages for found in of_a_master(page)] == []


def test_a_guests_first_page_is_their_skirmish():
    table = Table()
    guest = client_of(table.gino)
    assert guest.get("/").url == table.skirmish.get_absolute_url()
    assert "Your first campaign" in client_of(table.marta).get("/").text
    table.given_up()
    assert guest.get("/").url == url("index")
