"""A page that is kept up to date by regions is the page that a reload would give."""

import re
from html.parser import HTMLParser
from random import Random

import pytest
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from battles import screens, services
from battles.hosts import Host
from battles.services import Actor
from battles.store import state_of
from campaign.models import Stage
from common import regions
from engine.data.commands import MASTER, Correct, Seat, ServerRoll
from missions.boards.data import Crater, decode, encode
from missions.models import Mission
from tests.battles.evening import Evening
from tests.campaign.world import build
from tests.engine import chance
from tests.engine.table import pg


@pytest.fixture
def world(db):
    world = build()
    world.play(ServerRoll())
    return world


def page(world, member, query="", **headers):
    url = reverse("battles:battle", args=[world.stage.battle_id])
    return world.client(member).get(url + query, headers=headers).text


def test_each_reader_gets_sheets_and_log_in_their_own_language(world):
    english, italian = (page(world, world.anna, accept_language=language) for language in ("en", "it"))
    for word, parola in [("Toughness", "Costituzione"), ("Initiative", "Iniziativa")]:
        assert (word in english, parola in english) == (True, False)
        assert (word in italian, parola in italian) == (False, True)


def test_a_changed_value_shows_at_once(world):
    assert "🩸</i>1/" not in page(world, world.anna)
    world.play(Correct("wounds_left", 1, "pg1"))
    assert "🩸</i>1/" in page(world, world.anna)


def changes(world, member, before):
    """The names of the regions that are sent to a page that was loaded as `before`."""
    held = " ".join(re.findall(r'data-hash="([^"]+)"', before))
    return re.findall(r'data-region="([^"]+)" data-hash', page(world, member, live_regions=held))


def test_a_page_that_is_up_to_date_gets_no_region(world):
    for member in (world.master, world.anna):
        assert changes(world, member, page(world, member)) == []


def test_a_wound_sends_a_phone_only_that_unit_and_the_log(world):
    world.play(Correct("wounds_left", 5, "pg5"))
    hurt = next(key for key in ("pg4", "pg5") if key != world.state.turn.unit)
    before = page(world, world.anna)
    world.play(Correct("wounds_left", 4, hurt))
    step = services.last_step(world.stage.battle)

    assert changes(world, world.anna, before) == [f"unit-{hurt}", "log", f"step-{step.number}"]


def test_what_several_seats_see_alike_is_drawn_once(world):
    url = reverse("battles:battle", args=[world.stage.battle_id])
    first, second = (world.client(member).get(url) for member in (world.anna, world.bruno))
    shared = {"battles/_order.html", "battles/_step.html", "battles/_map.html", "battles/_unit.html"}

    assert shared <= {template.name for template in first.templates}
    assert not shared & {template.name for template in second.templates}


def test_a_secret_piece_or_note_changes_no_region_of_a_player(world):
    before = {member: page(world, member) for member in (world.master, world.anna)}
    board = decode(world.stage.board)
    hidden = replace(board, pieces=(Crater(x=9, y=9, diameter=3, secret=True), *board.pieces))
    Stage.objects.update(board=encode(hidden))
    Mission.objects.update(notes="The guide is a traitor")

    assert changes(world, world.anna, before[world.anna]) == []
    assert changes(world, world.master, before[world.master]) == ["screen", "map"]


def test_a_name_that_looks_like_a_blank_or_a_region_stays_text(db):
    name = '<token><revision><template data-region="log"></template>'
    text = Evening(replace(pg("ada"), name=name), pg("bo")).page().text

    assert escape(name) in text
    assert "<token>" not in text


class Roots(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.count = self.depth = 0
        self.feed(html)

    def handle_starttag(self, tag, _attributes):
        self.count += not self.depth
        self.depth += tag not in ("input", "img", "link")

    def handle_endtag(self, tag):
        self.depth -= tag not in ("input", "img", "link")

    def handle_data(self, text):
        self.count += bool(text.strip()) and not self.depth


@pytest.mark.parametrize("seed", chance.cases(2, each=1))
def test_through_any_battle_a_region_is_one_element_and_never_stale(db, seed):
    rng = Random(seed)
    setup = chance.setup_of(rng, seed)
    battle = services.open_battle(setup, die=lambda _sides: 1)
    seats = (MASTER, Seat(units=(setup.party[0].key,), referee=setup.skirmish))
    drawn = {}
    for _step in range(12):
        state = state_of(battle)
        shown = [screens.seated(battle, Actor(seat), Host(), rng.choice(list(state.units))) for seat in seats]
        for screen in (*shown, screens.shared(battle)):
            regions.drawn.clear()
            assert len({region.name for region in screen}) == len(list(screen))
            for region in screen:
                if region.hash not in drawn:
                    assert Roots(region.html()).count == 1, region.name
                assert drawn.setdefault(region.hash, region.html()) == region.html(), region.name
        if not state.ending:
            services.play(battle, Actor(MASTER), [chance.choice(rng, state)], die=lambda sides: sides)


def test_a_region_refuses_a_row_of_the_database(world):
    with pytest.raises(TypeError, match="plain data"):
        regions.Region("title", "battles/_title.html", title=world.campaign)
