"""Scenes in a campaign's stage, as its people meet them."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from battles import services as battles
from battles.forecasts import subject
from battles.forecasts.missions import subject_of
from battles.services import Actor
from campaign.aftermath import applying, results
from campaign.stages.services import setup_for
from campaign.story.marks import holding
from engine.data.commands import MASTER, Choose, Correct, EndBattle, FireScene, ServerRoll
from missions.scenes.models import Deed
from tests.api.caller import Caller
from tests.battles.test_pages import text_of
from tests.campaign.world import ones
from tests.missions.scenes.written import WHISPER, with_scenes
from tests.printing.reading import fetch


@pytest.fixture
def mission(world):
    return with_scenes(world.planned(1).mission)


def screen_of(world, member):
    if member is None:
        return Client().get(reverse("campaign:screen", args=[world.fresh().screen]))
    return world.client(member).get(reverse("battles:battle", args=[world.stage.battle_id]))


def whisper_to_anna(world):
    world.start()
    world.play(FireScene("whisper"), Choose(("pg1",)))


def test_a_text_is_markdown_on_every_screen_and_its_html_stays_text(world, mission):
    world.start()
    for member in (world.master, world.anna, None):
        assert "The mast <em>hums</em>. &lt;script&gt;" in screen_of(world, member).text


@pytest.mark.rule("SCENE-2")
def test_a_secret_reaches_one_player_and_undo_takes_it_away(world, mission):
    whisper_to_anna(world)
    told = [
        WHISPER in screen_of(world, member).text for member in (world.master, world.anna, world.bruno, None)
    ]
    assert told == [True, True, False, False]
    battle = world.stage.battle
    battles.undo(battle, Actor(MASTER, world.master.user), battle.revision)
    assert WHISPER not in screen_of(world, world.anna).text


@pytest.mark.rule("SCENE-5")
def test_the_master_sees_what_is_to_come_and_who_lurks(world, mission):
    world.start()
    page = screen_of(world, world.master)
    assert "1 round after “Ambush”" in text_of(page)
    assert ('id="scene-opening"' in page.text, 'id="reveal-' in page.text) == (False, True)


@pytest.mark.rule("SCENE-5", "SCENE-6")
def test_players_receive_the_same_whatever_the_scenes_and_lurkers_hold(world):
    def received(whisper, form, lurkers):
        with transaction.atomic():
            mission = with_scenes(world.planned(1).mission, whisper, form)
            mission.waves.filter(lurking=True).update(count=lurkers)
            whisper_to_anna(world)
            world.play(ServerRoll())
            battle, bruno = world.stage.battle_id, world.client(world.bruno)
            urls = [reverse(name, args=[battle]) for name in ("battles:battle", "battles:log", "api:battle")]
            pages = [*map(bruno.get, urls), screen_of(world, None), bruno.get(world.url("history"))]
            transaction.set_rollback(True)
        own = rf'csrfmiddlewaretoken" value="\w+|data-(sitting|region|held)="[^"]*|\b{battle}\b|\d+:\d\d'
        return [re.sub(own, "", text_of(page)) for page in pages]

    assert received("One secret", "The Thing", 1) == received("Another", "The Worm", 3)


def test_a_stage_keeps_the_texts_that_it_began_with(world, mission):
    world.start()
    Deed.objects.update(text="Rewritten")
    assert "hums" in screen_of(world, world.anna).text


def test_a_fact_holds_in_later_stages_until_its_stage_is_taken_back(world, mission):
    whisper_to_anna(world)
    world.fight()
    world.close()
    assert setup_for(world.fresh(), mission, ones).marks == ("The pilot lives",)
    applying.take_back(world.stage, world.stage.attempt)
    assert holding(world.campaign) == ()


def test_the_chronicle_tells_what_everybody_saw(world, mission):
    whisper_to_anna(world)
    world.play(ServerRoll(), Correct("models", 0, "e1"), EndBattle())
    results.leave_battle(world.stage)
    world.close()
    told = text_of(world.client(world.bruno).get(world.url("history")))
    assert ("A voice" in told, "The Thing Beneath" in told, "A whisper" in told) == (True, True, False)
    assert "Enemies down" not in told


def test_on_paper_the_master_has_the_scenes_and_can_tick_the_goal_that_one_adds(world, mission):
    planned = world.planned(1).pk
    own = fetch(world.client(world.master), world.url("print_masters_briefing", planned))
    assert [
        words for words in ("When objective 1 is activated", WHISPER, "(lurking)") if words not in own
    ] == []
    assert "The Thing Beneath" in fetch(world.client(world.master), world.url("print_enemies", planned))
    assert world.paper().goals[-1].name == "Find the pilot"


def test_the_api_writes_scenes_and_keeps_them_when_left_out(world, mission):
    master, url = Caller(world.master.user), f"missions/{mission.pk}/"
    read = master.get(url)
    assert master.put(url, read)["scenes"] == read["scenes"] != []
    without = {name: value for name, value in master.get(url).items() if name != "scenes"}
    assert master.put(url, without)["scenes"] == read["scenes"]
    stolen = read["scenes"][1] | {"enemy": 10**6}
    assert master.send("put", url, master.get(url) | {"scenes": [stolen]}).status_code == 400
    assert master.put(url, master.get(url) | {"scenes": []})["scenes"] == []


def test_a_forecast_plays_the_scenes(world, mission):
    played = subject_of(mission, setup_for(world.campaign, mission, ones))
    frames = subject.play_sample(played, 1).frames
    assert any(unit.name == "The Thing Beneath" for frame in frames for unit in frame.units)
