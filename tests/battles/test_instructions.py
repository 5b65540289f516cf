import html
import random
import re

import pytest
from django.utils.html import strip_tags

from battles import services
from battles.services import Actor
from engine.core.steps import open_prompt
from engine.data.commands import Behave, Choose, Faces, GiveOrders, Mark, Near, Seat, Use
from engine.data.events import Kind
from engine.data.prompts import Purpose
from tests.battles.evening import Evening
from tests.engine.table import blade, enemy, pg

BRAWLER = enemy("brute", weapons=[blade()])


def skirmish(*enemies, **table):
    evening = Evening(pg(), initiative=False, enemies=enemies, skirmish=True, **table)
    evening.ada = evening.master = Actor(Seat(units=("ada",), referee=True), evening.ada.user)
    services.set_seats(evening.battle, {evening.ada.user: evening.ada.seat})
    return evening


def buttons(response, pattern=""):
    found = re.findall(r'<button([^>]*name="c"[^>]*)>(.*?)</button>', response.text, re.DOTALL)
    values = ((re.search(r"""value=(["'])(.*?)\1""", tag)[2], label) for tag, label in found)
    return [html.unescape(value) for value, label in values if pattern in html.unescape(label)]


def test_one_tap_names_the_target_and_rolls_the_enemys_dice_unless_the_leader_could_react(db):
    evening = skirmish(enemy(), followers=[pg("bo")])
    evening.play(GiveOrders(), Faces((1,), "ada"), Faces((1,), "bo"), Faces((6,), "e1"))
    page = evening.page()
    assert 'that it can see within 24"' in html.unescape(page.text)
    at_ada, at_bo = buttons(page, "Shoot")
    evening.post(c=at_ada)
    assert open_prompt(evening.state).purpose == Purpose.HIT
    assert buttons(evening.page(), "Missed") == []
    evening.play(Use("go_to_ground", "ada", "e1"))
    evening.undo()
    evening.undo()
    evening.post(c=at_bo)
    assert evening.state.turn.unit != "e1"
    assert Kind.ROLLED in evening.battle.entries.last().events


def test_orders_are_given_from_the_form_and_a_broken_one_is_refused(db):
    evening = skirmish(BRAWLER, followers=[pg("bo")])
    assert evening.post(GiveOrders(), orders="{").status_code == 409
    choices = re.findall(r'<option value="([^"]+)"[^>]*>Seek cover', evening.page().text)
    assert evening.post(GiveOrders(), orders=[html.unescape(one) for one in choices]).status_code == 200
    assert "Order: cover" in evening.page().text


def test_the_master_gets_a_suggestion_that_no_player_sees(db):
    evening = Evening(pg(), enemies=[BRAWLER], initiative=False)
    evening.play(Faces((1,), "ada"), Faces((6,), "e1"))
    assert buttons(evening.page(), "Suggest") == ['[{"do":"behave","unit":"e1"}]']
    assert "toward its nearest foe" in evening.post(Behave("e1")).text
    watching = evening.page(evening.ada).text
    assert "toward its nearest foe" not in watching
    assert "It is the turn of <b>Brute 1</b>" in watching


def test_every_button_of_a_skirmish_is_accepted(db):
    chance = random.Random(0)
    evening = skirmish(BRAWLER, enemy(), followers=[pg("bo"), pg("cy")], objectives=1, round_limit=3)
    page = evening.page()
    while not evening.state.ending:
        offered = [c for c in buttons(page) if not re.search(r'"end_battle"|"do":"faces"}', c)]
        page = evening.post(c=chance.choice(offered))
        assert page.status_code == 200
    assert "Squad 0 VP · enemy 0 VP" in page.text


def stance(page):
    """The toggles that are in plain view on an instruction, by their label."""
    row = re.search(r'aria-labelledby="stance">.*?</div>', page.text, re.DOTALL)
    found = re.findall(r'value="([^"]+)"[^>]*>(.*?)</button>', row[0], re.DOTALL) if row else []
    return {strip_tags(label).strip(): html.unescape(value) for value, label in found}


@pytest.mark.rule("ENG-5")
def test_an_enemy_that_moves_can_take_the_leaders_objective_and_then_leave_it(db):
    evening = skirmish(BRAWLER, objectives=1)
    evening.play(Faces((1,), "ada"), Faces((6,), "e1"))
    assert stance(evening.page()) == {}
    page = evening.post(Near("ada", evening.state.markers[0].key, on=True))
    page = evening.post(c=stance(page)["Next to objective 1"])
    assert "held by Brute 1" in page.text
    page = evening.post(c=stance(page)["Next to objective 1"])
    assert "held by Ada" in page.text
    evening.post(Choose())
    assert evening.state.turn.unit == "ada"


def test_a_unit_that_moves_out_of_cover_shows_its_old_toggle(db):
    evening = skirmish(BRAWLER)
    evening.play(Mark("e1", "half_hidden", on=True), Faces((1,), "ada"), Faces((6,), "e1"))
    evening.post(c=stance(evening.page())["Half hidden"])
    assert not evening.state.units["e1"].has("half_hidden")
