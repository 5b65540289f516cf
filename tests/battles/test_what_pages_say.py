"""The pages' words and buttons, held to what the engine does."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from battles import services
from battles.models import Pause
from battles.pages.buttons import encode
from engine.data.cards import Card
from engine.data.commands import Attack, Charge, Correct, EndTurn, Faces, Mark, PlayCard, Result, Use
from engine.data.dice import Dice
from engine.data.effects import Change, Harm
from engine.data.powers import Duration, Scope
from engine.data.stats import Stat
from tests.battles.evening import Evening, client_of
from tests.battles.test_pages import text_of
from tests.engine.table import enemy, gun, pg

pytestmark = pytest.mark.django_db

SHOT = Attack("ada", "gun", "e1")
TO_THE_ENEMIES = (EndTurn("ada"), EndTurn("bo"))


def log(evening, by=None):
    client = client_of((by or evening.master).user)
    return text_of(client.get(reverse("battles:log", args=[evening.battle.pk])))


def jam(**more):
    return Card("Jam", effects=(Change(Stat.AP, -1),), **{"duration": Duration.NEXT_TURN} | more)


def test_a_card_in_play_names_its_weapon_and_whose_turn_ends_it():
    evening = Evening(deck=[jam(scope=Scope.WEAPON)])
    evening.play(PlayCard(0, "bo", "gun"))
    page = text_of(evening.page(evening.ada))
    assert "Jam Bo (Gun) until the end of the next turn of Bo" in page
    assert "plays Jam on Bo (Gun)" in page


def test_a_delayed_card_names_its_target_when_it_takes_effect():
    evening = Evening(deck=[jam(scope=Scope.UNIT, delay=1)])
    evening.play(PlayCard(0, "bo"), *TO_THE_ENEMIES, EndTurn("e1"))
    assert "Jam takes effect on Bo" in log(evening)


def test_the_dice_asked_for_are_those_that_are_used():
    evening = Evening(deck=[Card("Acid", scope=Scope.UNIT, effects=(Harm(Dice(1, 3, 1)),))])
    evening.play(PlayCard(0, "bo"))
    assert "1D3+1" in text_of(evening.page())


def test_a_pause_stops_the_phones_but_not_the_master():
    evening = Evening()
    evening.play(Mark("ada", "elevated", True), by=evening.ada)
    services.pause(evening.battle, "", None)
    before = evening.revision
    taps = ({"c": encode(EndTurn("ada"))}, {"undo": before}, {"tray": 1, "dice": "D6"})
    for tap in taps:
        assert "paused until the master" in evening.post(by=evening.ada, **tap).text
    assert (evening.revision, "end_turn" in evening.page(evening.ada).text) == (before, False)
    evening.post(EndTurn("ada"))
    assert evening.state.turn.unit == "bo"


def test_the_results_on_the_card_are_those_that_can_still_happen():
    evening = Evening(pg(weapons=[gun(attacks=6)]), pg("bo"))
    evening.play(SHOT, Faces((3, 3, 1, 1, 1, 1)))
    assert [button.label for button in evening.region("card")["asking"].harms] == list("012")


def test_a_leaders_wounds_go_with_whichever_result_is_tapped():
    squad = enemy(models=3, wounds=2, traits={"squad_leader": "character"})
    evening = Evening(pg(weapons=[gun(attacks=6)]), pg("bo"), enemies=[squad], modules=["nearest_first"])
    evening.play(SHOT)
    assert "−1 model (1)" in text_of(evening.page())
    evening.post(Result(success=True, slain=1), apart="3 1")
    assert [model.lost for model in evening.state.units["e1"].models] == [2, 0, 1]
    assert "loses model 1" in log(evening)


def test_a_rewind_says_how_many_steps_it_took_back():
    evening = Evening()
    first = evening.play(EndTurn("ada"))
    evening.play(EndTurn("bo"))
    evening.play(EndTurn("e1"))
    services.undo(evening.battle, evening.master, first.number, revision=evening.revision)
    assert "Undone: 3 steps, back to before “Ada ends the turn”" in log(evening)


def test_a_death_is_undone_as_a_death():
    evening = Evening(enemies=[enemy(wounds=2)])
    evening.play(SHOT, Result(success=True, slain=1))
    evening.undo()
    assert re.search("Undone: Orc.* falls", log(evening))


def test_a_heal_names_the_medic():
    evening = Evening(pg("ada", "medic"), pg("bo"))
    evening.play(Correct("wounds_left", 1, "bo"), Use("heal", "ada", "bo"))
    assert "Ada heals Bo" in log(evening)


def test_a_hidden_enemys_charge_is_asked_about_without_its_distance():
    evening = Evening()
    evening.play(*TO_THE_ENEMIES, Charge("e1", "ada"), Faces((3,)))
    assert '?"' not in text_of(evening.page(evening.ada))


def test_enemies_in_reserve_are_not_said_to_be_on_the_table():
    evening = Evening(modules=["reserves"], initiative=False)
    evening.play(Use("deployment", "e1", choice="waiting"))
    assert "On the table" not in log(evening)


def test_a_pause_counts_a_line_break_once_and_is_dated_for_any_reader_of_english():
    evening = Evening()
    client_of(evening.master.user).post(f"{evening.url}pause/", {"note": "x\r\n" * 1999 + "x"})
    Pause.objects.update(created_at=datetime(2026, 3, 4, 12, tzinfo=UTC))
    page = client_of(evening.master.user).get(evening.url, headers={"accept-language": "en-GB"})
    assert "Paused on 4 Mar 2026" in page.text
