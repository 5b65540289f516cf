"""What the TV puts in its middle, and what it holds for a moment."""

import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from battles import screens
from battles.hosts import Host
from engine.data import commands as do
from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.goals import Goal
from engine.data.powers import Scope
from tests.battles.evening import Evening
from tests.engine.table import enemy, gun, pg

pytestmark = pytest.mark.django_db

SHOT = do.Attack("ada", "gun", "e1")
TO_THE_ENEMIES = (do.EndTurn("ada"), do.EndTurn("bo"))
QUAKE = Card("Quake", text="The ground opens.", scope=Scope.AREA, radius=3, effects=(Harm(Dice(bonus=9)),))


def drawn(evening, name, host=None):
    evening.battle.refresh_from_db()
    with translation.override("en"):
        return next(one for one in screens.shared(evening.battle, host) if one.name == name).whole()


def shown(evening, name="spotlight", host=None):
    return " ".join(strip_tags(drawn(evening, name, host).replace("<", " <")).split())


def test_the_briefing_is_there_until_the_first_turn():
    evening, host = Evening(initiative=False), Host(briefing="Hold the bridge.")
    assert "Hold the bridge." in shown(evening, host=host)
    evening.play(do.ServerRoll(), dice=[6, 5, 1])
    assert shown(evening, host=host).startswith("Ada")


def test_an_attack_shows_its_numbers_and_then_its_dice_and_result_though_the_turn_has_ended():
    evening = Evening()
    evening.play(SHOT)
    assert "Ada Gun 1 Orc 1 die 3+ to hit" in shown(evening)
    evening.play(do.EndAfterwards("ada"), do.ServerRoll(), dice=[3, 4, 1])
    assert shown(evening).endswith("Hit roll 3+ Wound roll 4+ Saving throw 4+ Orc 1 loses 1 wound")
    assert re.findall(r'class="die (\w+)', drawn(evening, "spotlight")) == ["passed", "passed", "failed"]
    assert shown(evening, "cue") == "now Bo next 1 Orc"
    assert "5 /6" in shown(evening, "enemy")


@pytest.mark.parametrize(("dice", "verdict"), [([1], "Missed"), ([3, 1], "No damage"), ([3, 4, 6], "Saved")])
def test_an_attack_that_comes_to_nothing_says_how(dice, verdict):
    evening = Evening()
    evening.play(SHOT, do.ServerRoll(), dice=dice)
    assert shown(evening).endswith(verdict)


def test_the_dice_of_a_hidden_enemy_show_which_succeeded_and_not_what_they_needed():
    evening = Evening(enemies=[enemy(weapons=[gun(attacks=2)])])
    evening.play(*TO_THE_ENEMIES, do.Attack("e1", "gun", "ada"), do.Faces((1, 5)))
    assert re.findall(r'class="die (\w+)', drawn(evening, "spotlight")) == ["failed", "passed"]
    assert "3+" not in shown(evening)


def test_a_reroll_takes_the_place_of_what_it_took_back():
    evening = Evening()
    evening.play(SHOT, do.ServerRoll(), dice=[1])
    evening.play(do.Use("reroll", "ada", throw=len(evening.state.thrown) - 1), do.ServerRoll(), dice=[6, 1])
    assert "Missed" not in shown(evening)


def test_a_charge_is_shown_and_stays_in_a_line_under_the_fight():
    evening = Evening()
    evening.play(do.Charge("ada", "e1"))
    assert shown(evening).startswith("Ada Charge 1 Orc")
    evening.play(do.Result(success=True))
    assert re.fullmatch("Ada Blade 1 Orc .* Ada reaches Orc 1", shown(evening))


def test_a_card_shows_its_face_and_a_death_is_held_with_its_cause():
    evening = Evening(deck=[QUAKE, Card("Secret plan")])
    evening.play(do.PlayCard(0))
    assert "The ground opens." in shown(evening)
    evening.play(do.Choose(("bo",)))
    assert "Quake strikes Bo" in shown(evening)
    assert re.fullmatch(
        "Quake .* The master plays Quake Bo Fell to Quake in round 1", shown(evening, "moments")
    )
    evening.undo()
    assert "Bo falls" not in shown(evening, "moments")
    assert "Secret plan" not in drawn(evening, "battle")


def test_a_goal_and_a_falling_building_are_held():
    evening = Evening(goals=[Goal("g", "Hold the bridge", 3)], modules=["buildings"])
    evening.play(do.Score("g", done=True))
    points = evening.region("panel-parts")["parts"][0].data.cards[0].of.building.points
    evening.play(do.Use("damage_building", "ada", choice=f"1:{points}"))
    assert re.fullmatch("Hold the bridge Goal achieved Building 1 .*", shown(evening, "moments"))


@pytest.mark.parametrize(("done", "verdict"), [(True, "Victory"), (False, "Defeat")])
def test_the_end_is_a_victory_or_a_defeat_on_every_screen(done, verdict):
    evening = Evening(pg(), pg("bo"), goals=[Goal("g", "Hold the bridge", 3, primary=True)])
    evening.play(do.Score("g", done=done), do.EndBattle())
    assert shown(evening).startswith(verdict)
    assert "The master ends" not in shown(evening)
    assert verdict in evening.page(evening.ada).text


def test_attacks_and_charges_that_the_middle_passed_over_are_held_in_their_order():
    evening = Evening(enemies=[enemy()] * 3)
    shots = (do.Attack("e1", "gun", "ada"), do.Attack("e2", "gun", "bo"))
    evening.play(*TO_THE_ENEMIES, do.Volley(shots, (do.Charge("e3", "bo", {"gap": 3}),)))
    evening.play(*[do.ServerRoll()] * 3, dice=[3, 4, 1, 1, 6])
    held = shown(evening, "moments")
    assert held.index("Ada loses 1 wound") < held.index("Missed") < held.index("Charge roll")
    assert 'id="' not in drawn(evening, "moments")


def test_the_cue_names_a_player_whose_saves_are_awaited():
    evening = Evening()
    evening.play(*TO_THE_ENEMIES, do.Attack("e1", "gun", "ada"), do.Faces((3,)), do.Faces((4,)))
    assert shown(evening, "cue") == "Ada · Saving throw"
