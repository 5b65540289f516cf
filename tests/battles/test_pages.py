import html
import io
import json
import random
import re

import pytest
from django.urls import reverse
from PIL import Image

from battles import screens
from engine import bots
from engine.data.cards import Card
from engine.data.commands import Arrive, Attack, Charge, Choose, EndTurn, Faces, Mark, Near, PlayCard, Result
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.powers import Scope
from engine.data.setup import Wave
from missions.services import setup_of
from tests.battles.evening import Evening, client_of, received
from tests.engine.table import enemy, gun, pg
from tests.stratagems.library import starter_missions

SHOT = Attack("ada", "gun", "e1")


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


@pytest.mark.rule("ATK-9")
def test_changing_the_masters_secrets_changes_nothing_that_a_player_receives(db):
    strong = enemy(wounds=9, toughness=7, save=2, move=9, keywords=("Beast",), weapons=[gun(key="maw", ap=3)])
    twins = [
        Evening(enemies=[enemy()], deck=[Card("Fog")]),
        Evening(enemies=[strong], deck=[Card("Quake")], later=[Wave("orc", 3, 4)]),
    ]
    for command in [
        Charge("ada", "e1"),
        Result(success=False),
        EndTurn("ada"),
        Attack("bo", "gun", "e1"),
        Faces((2,)),
    ]:
        for evening in twins:
            evening.play(command)
        assert received(twins[0], "?unit=e1") == received(twins[1], "?unit=e1")
    assert twins[0].page().text != twins[1].page().text


def test_the_card_gives_the_numbers_and_the_odds_once_the_enemy_is_known(evening):
    hidden = text_of(evening.post(SHOT, by=evening.ada))
    assert 'Gun · 24"' in hidden
    assert "3+ to hit" in hidden
    assert "to wound" not in hidden
    assert "Kills" not in hidden
    hit = text_of(evening.post(Result(success=True), by=evening.ada))
    assert "4+ to wound 4+ save 1 damage" in hit
    assert ("Missed" in hit, "Call it off" in hit) == (False, False)
    evening.play(Result(success=True, damage=0), EndTurn("ada"))
    known = text_of(evening.post(Attack("bo", "gun", "e1"), by=evening.bo))
    assert "1 die 3+ to hit 4+ to wound 4+ save 1 damage 83% 0 17% 1" in known
    assert "Kills" not in known


def test_shooting_into_melee_shows_the_risk_and_asks_for_the_ones(evening):
    evening.play(Near("bo", "e1", on=True))
    assert "Friendly fire: 17%" in text_of(evening.post(SHOT, by=evening.ada))
    assert "How many 1s" in evening.post(Result(success=False), by=evening.ada).text


@pytest.mark.parametrize("typed", ["3 1 6", "316", " 3, 1,6 "])
def test_faces_are_read_as_people_type_them(db, typed):
    evening = Evening(pg("ada", weapons=[gun(attacks=3)]))
    evening.play(SHOT)
    assert "Hit roll 3+: 2 successes" in evening.post(Faces(()), faces=typed).text


@pytest.mark.parametrize("typed", ["7", "3 3", "x", "", "-3"])
def test_wrong_faces_are_refused_with_the_reason(evening, typed):
    evening.play(SHOT)
    assert "one face for each die" in evening.post(Faces(()), faces=typed).text


@pytest.mark.parametrize("sent", ["", "{", "[]", "[1]", '[{"do":"fly"}]', "[" * 5000])
def test_a_malformed_command_is_refused(evening, sent):
    assert "could not be read" in evening.post(c=sent).text


def test_a_sheet_cannot_arrive_past_its_form(evening):
    assert "could not be read" in evening.post(Arrive(sheet=enemy("ghost"))).text


def test_the_master_is_offered_to_overrule_and_the_log_says_so(evening):
    swing = Attack("ada", "blade", "e1")
    assert "Do it anyway" not in evening.post(swing, by=evening.ada).text
    refused = evening.post(swing)
    assert "The two are not engaged." in refused.text
    evening.post(c=html.unescape(re.search(r'value="([^"]+)">Do it anyway', refused.text)[1]))
    assert "The master overrules: The two are not engaged." in evening.page(evening.bo).text


def test_the_undo_button_names_the_step(evening):
    assert "Undo: Orc 1 loses 2 wounds" in evening.post(SHOT, Result(success=True, damage=2)).text


def test_an_improvised_ally_joins_once_and_bad_values_are_kept(evening):
    client, url = client_of(evening.master.user), reverse("battles:newcomer", args=[evening.battle.pk])
    typed = dict.fromkeys(
        ["move", "strength", "toughness", "wounds", "melee_skill", "ballistic_skill", "save"], "4"
    )
    typed |= {"key": "k", "role": "ally", "name": "T’au <b>", "models": "1", "weapon-name": "Pala"}
    wrong = client.post(url, typed | {"melee_skill": "9+"})
    assert list(wrong.context["form"].errors) == ["melee_skill"]
    assert 'value="9+"' in wrong.text
    for _ in range(2):
        client.post(url, typed)
    [ally] = [unit for unit in evening.state.units.values() if unit.name == "T’au <b>"]
    assert (ally.side, ally.weapons[0].name) == ("squad", "Pala")
    assert "T’au &lt;b&gt;" in evening.page(evening.ada).text


def test_a_pause_keeps_a_note_and_a_photo_for_the_master(evening):
    client, photo = client_of(evening.master.user), io.BytesIO()
    Image.new("RGB", (3000, 1000)).save(photo, "PNG")
    photo.seek(0)
    client.post(reverse("battles:pause", args=[evening.battle.pk]), {"note": "Ambush next", "photo": photo})
    assert "Ambush next" in evening.page().text
    assert "Paused on" in evening.page(evening.ada).text
    assert "Ambush" not in evening.page(evening.ada).text
    stored = client.get(reverse("battles:photo", args=[evening.battle.pk]))
    assert Image.open(io.BytesIO(stored.content)).size == (2000, 667)
    assert "Paused on" not in evening.post(resume=1).text


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_every_button_on_every_screen_works_through_a_whole_battle(db, seed):
    """Bots and random taps take turns, so that the battle both meets odd states and ends."""
    chance = random.Random(seed)

    def die(sides):
        return chance.randint(1, sides)

    mission = setup_of(starter_missions(None)[seed], die)
    evening = Evening(
        pg("ada", "medic", weapons=[gun("heavy", "rapid fire 1", "hazardous", damage="D3")]),
        pg("bo", "berserker"),
        enemies=mission.profiles[:2],
        deck=list(mission.deck),
        objectives=1,
        crates=1,
        round_limit=3,
        initiative=False,
    )
    clients = [client_of(actor.user) for actor in (evening.master, evening.ada)]
    while not evening.state.ending:
        client = chance.choice(clients)
        page = client.get(f"{evening.url}?unit={chance.choice(list(evening.state.units))}").text
        assert "secret" not in screens.shared(evening.battle).whole()
        taps = [
            json.loads(html.unescape(found[1]))
            for found in re.finditer(r"""form="act" name="c" value="(.+?)\"""", page)
        ]
        taps = [tap for tap in taps if tap[0]["do"] != "correct" and {"do": "roll"} not in tap]
        if taps and chance.random() < 0.4:
            tapped = {"revision": evening.revision, "c": json.dumps(chance.choice(taps))}
            assert client.post(evening.url, tapped).status_code == 200, tapped
        else:
            evening.play(bots.next_command(evening.state, die), die=die)


def test_a_toggle_leaves_the_form_of_the_open_question_in_place(db):
    blast = Card("Blast", scope=Scope.AREA, radius=3, effects=(Harm(Dice(bonus=1)),))
    evening = Evening(pg("ada", weapons=[gun(attacks=3)]), pg("bo"), deck=[blast])

    def form():
        return re.search(r'id="(?:faces|pick)-\w+"', evening.page().text)[0]

    for opening, closing in [(PlayCard(0), Choose()), (SHOT, Faces((3, 3, 1)))]:
        evening.play(opening)
        before = form()
        evening.play(Mark("bo", "elevated", on=opening is SHOT), by=evening.bo)
        assert form() == before
        evening.play(closing)
    assert form() != before
