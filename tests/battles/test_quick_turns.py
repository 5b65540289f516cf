"""The cards of a turn, of a row of enemies and of a throw, and how each person likes to roll."""

import html
import re

import pytest

from battles import tasks
from battles.commands import PLAN
from engine.core.steps import open_prompt
from engine.data.cards import Card
from engine.data.commands import Attack, Correct, Count, Counted, EndTurn, Near, ServerRoll, Volley
from engine.data.effects import Change, Reinforce
from engine.data.powers import Duration, Scope
from engine.data.prompts import Purpose
from engine.data.stats import Stat
from tests.battles.evening import Evening
from tests.battles.test_pages import text_of
from tests.engine.table import blade, enemy, gun, pg

pytestmark = pytest.mark.django_db

TO_THE_ENEMIES = (EndTurn("ada"), EndTurn("bo"))
WOLF = enemy("wolf", weapons=[blade()])


def targets(evening, verb):
    return re.findall(rf'id="{verb}-(\w+)"', evening.page(evening.ada).text)


def test_a_turn_lists_the_hurt_and_the_known_first_and_a_melee_last():
    evening = Evening(enemies=[enemy(kind) for kind in "abcd"])
    evening.play(Near("bo", "e1", on=True), Correct("revealed", 1, "e3"))
    evening.play(Correct("revealed", 1, "e4"), Correct("wounds_left", 2, "e4"))
    assert targets(evening, "shoot") == ["e4", "e3", "e2", "e1"]


def test_hidden_wounds_do_not_move_a_target_up_a_players_list():
    evening = Evening(enemies=[enemy()] * 2)
    evening.play(Correct("wounds_left", 2, "e2"))
    assert targets(evening, "shoot") == ["e1", "e2"]


def plans(evening):
    return {one.who.key: one.plans for one in evening.region("row")["row"].enemies}


def test_each_enemy_in_a_row_is_offered_first_what_it_would_do():
    evening = Evening(enemies=[enemy(), WOLF, enemy("ogre")])
    evening.play(*TO_THE_ENEMIES, Near("ada", "e3", on=True))
    found = plans(evening)
    assert {key: [plan.verb for plan in own] for key, own in found.items()} == {
        "e1": ["shoot", "charge"],
        "e2": ["charge"],
        "e3": ["fight"],
    }
    assert [choice.risky for choice in found["e1"][0].choices] == [True, False]
    assert [gap for gap, _value in found["e2"][0].choices[0].gaps] == [1, 2, 3, 4, 5, 6]


def test_a_row_is_declared_from_its_form(run_jobs, script_dice):
    evening = Evening(enemies=[enemy(), WOLF, enemy("ogre"), enemy("late")])
    evening.play(*TO_THE_ENEMIES)
    found = plans(evening)
    picks = {"e1": found["e1"][0].choices[1].value, "e2": found["e2"][0].choices[0].gaps[3][1], "e3": ""}
    evening.post(Volley(), **{PLAN + key: value for key, value in picks.items()})
    for dice in ([1], [4], [1]):
        evening.play(ServerRoll(), dice=dice)
    assert (evening.state.engaged_with("ada"), evening.state.turn.unit) == (["e2"], "e4")


@pytest.mark.parametrize("plan", ["[]", "{}", '{"do": "end_turn"}', "e1"])
def test_a_broken_plan_changes_nothing(plan):
    evening = Evening(enemies=[enemy()] * 2)
    evening.play(*TO_THE_ENEMIES)
    before = evening.revision
    assert (evening.post(Volley(), **{PLAN + "e1": plan}).status_code, evening.revision) == (409, before)


def shot_at_ada(**habit):
    evening = Evening(enemies=[enemy(weapons=[gun(attacks=3)])] * 2)
    for name, value in habit.items():
        evening.post(by=evening.ada, **{name: value})
    evening.play(*TO_THE_ENEMIES)
    return evening


def test_an_attack_waits_for_a_player_who_throws_their_own_saves():
    evening = shot_at_ada(own_saves=1)
    evening.play(Attack("e1", "gun", "ada"))
    card = evening.region("card")["asking"]
    assert ([button.label for button in card.wounds[1]], card.harms) == (list("0123"), [])

    evening.play(ServerRoll(), dice=[6] * 6)
    assert "Waiting for the saves of Ada" in evening.page().text
    card = evening.region("card", evening.ada)["asking"]
    assert (card.way, card.held) == ("count", False)
    evening.post(by=evening.ada, c=card.counts[1][2].value)
    assert evening.lost("ada") == 2
    assert "1 success, 2 failed successes counted" in text_of(evening.page())


def test_a_rolled_row_waits_for_those_saves_and_does_not_roll_on_by_itself(run_jobs, script_dice):
    evening = shot_at_ada(own_saves=1)
    evening.play(Volley(tuple(Attack(key, "gun", "ada") for key in ("e1", "e2"))))
    assert evening.region("card")["volley_wait"] == 4
    script_dice(*[6] * 6)
    tasks.roll_volley(evening.battle, evening.master)
    run_jobs()
    assert (open_prompt(evening.state).purpose, evening.region("card")["volley_wait"]) == (Purpose.SAVE, None)
    evening.play(Count(Counted.SAVE, 3), by=evening.ada)
    assert evening.region("card")["volley_wait"] is not None


def test_the_saves_of_everybody_else_are_rolled_with_the_attack():
    evening = shot_at_ada(own_saves=1)
    evening.play(Attack("e1", "gun", "bo"), ServerRoll(), dice=[6] * 6 + [1] * 3)
    assert evening.lost("bo") == 3


@pytest.mark.parametrize(("usual", "opened"), [("faces", "faces"), ("count", "count"), ("app", "")])
def test_a_card_opens_on_the_seats_usual_way_and_on_nobody_elses(usual, opened):
    evening = Evening()
    evening.post(by=evening.ada, usual_way=usual)
    evening.play(Attack("ada", "gun", "e1"))
    assert [evening.region("card", by)["asking"].way for by in (evening.ada, evening.master)] == [
        opened,
        "outcome",
    ]


def test_an_unknown_way_is_refused():
    evening = Evening()
    assert evening.post(by=evening.ada, usual_way="psychic").status_code == 409


def test_a_card_that_brings_enemies_asks_for_its_target_and_for_who_arrives_apart():
    effects = (Change(Stat.MOVE, -1), Reinforce())
    card = Card("Ambush", scope=Scope.UNIT, effects=effects, duration=Duration.ROUNDS)
    evening = Evening(enemies=[enemy(), WOLF], deck=[card])
    targets, profiles = re.findall(r'(?s)<select[^>]*id="hand-1.*?</select>', evening.page().text)
    assert (targets.count("<option"), profiles.count("<option")) == (4, 2)
    evening.post(c=html.unescape(re.search(r'value="([^"]+)"', targets)[1]), profile="wolf")
    assert evening.state.units["e3"].name == "Wolf"


def test_no_playing_screen_speaks_of_a_seven_or_a_server():
    evening = Evening(pg(weapons=[gun(ap=4)]), pg("bo"), enemies=[enemy(save=7)])
    evening.play(Correct("revealed", 1, "e1"), Attack("ada", "gun", "e1"))
    pages = [evening.page(by, "?unit=e1").text for by in (evening.master, evening.ada)]
    evening.play(ServerRoll(), dice=[1])
    for page in (*pages, evening.page().text):
        assert not re.search(r"(?i)\b7\+|\b8\+|server", page)
