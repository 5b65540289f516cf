"""What is kept from one request to the next never changes what a page says."""

import re

import pytest
from django.urls import reverse

from battles import store
from campaign.models import Stage
from engine.data.commands import Correct, ServerRoll
from tests.campaign.world import build


@pytest.fixture
def world(db):
    world = build()
    world.play(ServerRoll())
    return world


def page(world, member, query="", **headers):
    url = reverse("battles:battle", args=[world.stage.battle_id])
    return world.client(member).get(url + query, headers=headers).text


def the_map(text):
    return re.search(r'<div id="(map-\w+)" hx-morph-skip>(.*?)</details>', text, re.DOTALL).groups()


def test_the_map_is_left_out_only_for_a_page_that_holds_that_very_drawing(world):
    held, drawing = the_map(page(world, world.anna))
    assert "<svg" in drawing
    assert "<svg" not in the_map(page(world, world.anna, live_held=held))[1]
    assert "<svg" in the_map(page(world, world.master, live_held=held))[1]
    assert "<svg" in the_map(page(world, world.anna, live_held=held, accept_language="it"))[1]
    Stage.objects.update(board=world.planned(2).mission.board)
    assert "<svg" in the_map(page(world, world.anna, live_held=held))[1]


def test_each_reader_gets_sheets_and_log_in_their_own_language(world):
    english, italian = (page(world, world.anna, accept_language=language) for language in ("en", "it"))
    for word, parola in [("Toughness", "Costituzione"), ("Initiative", "Iniziativa")]:
        assert (word in english, parola in english) == (True, False)
        assert (word in italian, parola in italian) == (False, True)


def test_a_changed_value_shows_at_once(world):
    assert "🩸1/" not in page(world, world.anna)
    world.play(Correct("wounds_left", 1, "pg1"))
    assert "🩸1/" in page(world, world.anna)


def test_drawing_the_screens_leaves_the_state_that_they_share_as_it_was(world):
    shared = store.state_to_show(world.stage.battle)
    for member in (world.master, world.anna):
        page(world, member, "?unit=pg1")
    assert store.state_to_show(world.stage.battle) is shared
    assert store.pack(shared) == store.pack(world.state)
