"""Abilities and counted weapons on the screens."""

import html
import re

import pytest
from msgspec.structs import replace

from battles import screens, tasks
from engine.core.steps import open_prompt
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.commands import Attack, Behave, Correct, EndTurn, Near, ServerRoll, Split, Use, Volley
from engine.data.effects import Reroll, Rerolled
from engine.data.prompts import Purpose
from tests.battles.evening import Evening, received
from tests.battles.test_pages import text_of
from tests.engine.table import enemy, gun, pg
from tests.engine.test_abilities import BANNER, BOLT, DODGE, PSYCHIC

pytestmark = pytest.mark.django_db

TO_THE_ENEMIES = (EndTurn("ada"), EndTurn("bo"))
GUARDS = enemy("guards", models=5, wounds=1, weapons=[gun(), gun(key="tube", count=1, damage=6, ap=3)])


def press(evening, pattern, by=None):
    """Presses the first button whose markup matches."""
    buttons = re.findall(r"<button .*?</button>", evening.page(by).text, re.DOTALL)
    value = re.search(r'value="([^"]*)"', next(one for one in buttons if re.search(pattern, one)))[1]
    return evening.post(by=by, c=html.unescape(value))


@pytest.mark.rule("ABIL-5")
def test_an_ability_has_a_button_only_while_it_can_be_used():
    evening = Evening(pg("ada", abilities=[PSYCHIC]), pg("bo"))
    assert "7+ on 2D6" in text_of(evening.page(evening.ada))
    assert 'id="usable"' not in evening.page(evening.bo).text
    press(evening, 'id="ability-ada-ability-e1"', evening.ada)
    evening.play(ServerRoll(), by=evening.ada, dice=[3, 4])
    page = evening.page(evening.ada)
    assert (evening.lost("e1"), 'id="usable"' in page.text) == (2, False)
    assert "Ada uses Bolt on Orc 1" in text_of(page)
    assert "Bolt" in screens.shared(evening.battle).whole()


@pytest.mark.rule("ABIL-4")
def test_a_reminder_is_shown_in_its_units_turn():
    evening = Evening(pg("ada"), pg("bo", abilities=[Ability("Scouts", "Moves <b>first</b>.")]))
    assert 'class="reminder' not in evening.page().text
    evening.play(EndTurn("ada"))
    assert "<b>Scouts</b> · Moves &lt;b&gt;first" in evening.page().text


def test_a_written_class_is_named_with_its_ability():
    evening = Evening(pg("ada", OWN_CLASS, class_name="Seer", abilities=[replace(BOLT, of_class=True)]))
    assert "Seer: Bolt" in text_of(evening.page(evening.ada))


def test_an_aura_is_marked_from_the_attack_that_it_changes():
    evening = Evening(pg("ada"), pg("bo", abilities=[BANNER]))
    evening.play(Attack("ada", "gun", "e1"))
    press(evening, "Banner: within 6", evening.ada)
    assert open_prompt(evening.state).need.value == 2


def test_a_row_stops_for_a_reaction_and_gives_its_player_the_button(run_jobs):
    evening = Evening(
        pg("ada", abilities=[DODGE]), pg("bo"), enemies=[enemy(ballistic_skill=6, strength=1)] * 2
    )
    evening.play(Correct("reroll", 0, "ada"), Correct("counterattack", 0, "ada"), *TO_THE_ENEMIES)
    evening.play(Volley((Attack("e1", "gun", "bo"), Attack("e2", "gun", "ada"))))
    tasks.roll_volley(evening.battle, evening.master)
    run_jobs()
    assert open_prompt(evening.state).unit == "e2"
    press(evening, "ability-ada-ability", evening.ada)
    assert evening.state.units["ada"].abilities[0].uses == 0


def test_a_row_stops_before_an_enemy_that_is_to_use_an_ability_and_then_offers_it():
    evening = Evening(enemies=[enemy(), enemy(), enemy("seer", abilities=[BOLT]), enemy("last")])
    evening.play(*TO_THE_ENEMIES)
    page = html.unescape(evening.page().text)
    plans = {key: re.search(rf'name="plan-{key}" value="(\{{[^>]*\}})"', page)[1] for key in ("e1", "e4")}
    stop = re.search(r'value="([^"]*)" id="stop-e3"', page)[1]
    row = re.findall(r'name="row" value="(\w+)"', page)
    evening.post(
        c='[{"do":"volley"}]', row=row, **{"plan-e1": plans["e1"], "plan-e3": stop, "plan-e4": plans["e4"]}
    )
    evening.play(ServerRoll(), dice=[1])
    assert (evening.state.turn.unit, evening.state.done[-2:], evening.state.stack) == ("e3", ("e1", "e2"), ())
    press(evening, 'id="row-ability-e3-ability-bo"')
    assert evening.lost("bo") == 2


def test_the_master_cannot_roll_a_players_reaction_along_with_a_row():
    evening = Evening(enemies=[enemy()] * 2)
    evening.play(*TO_THE_ENEMIES, Volley((Attack("e1", "gun", "ada"), Attack("e2", "gun", "bo"))))
    evening.play(ServerRoll(), dice=[6, 6, 1])
    assert 'id="roll-volley"' in evening.page().text
    evening.play(Use("counterattack", "ada", "e1", "gun"), by=evening.ada)
    assert 'id="roll-volley"' not in evening.page().text


@pytest.mark.rule("ABIL-3")
def test_the_card_lists_the_special_weapon_and_its_odds_count_only_what_is_aimed_there():
    evening = Evening(enemies=[GUARDS])
    evening.play(*TO_THE_ENEMIES, Attack("e1", "gun", "ada"))
    assert "Kills" in text_of(evening.page())
    press(evening, 'id="split-tube-bo"')
    assert "Kills" not in text_of(evening.page())
    evening.play(ServerRoll(), dice=[1] * 5 + [6, 6])
    assert (evening.lost("ada"), evening.lost("bo")) == (0, 6)


def test_a_row_offers_a_squads_guns_as_one_plan():
    evening = Evening(enemies=[GUARDS] * 2)
    evening.play(*TO_THE_ENEMIES)
    assert [plan.weapon for plan in evening.region("row")["row"].enemies[0].plans] == ["Tube + Gun", ""]


@pytest.mark.rule("ABIL-2")
def test_the_units_drawer_asks_whether_the_special_weapon_is_still_carried():
    evening = Evening(enemies=[GUARDS])
    assert "Still carried" not in text_of(evening.page(query="?unit=e1"))
    evening.play(Correct("models", 4, "e1"))
    assert "Still carried · Tube" in text_of(evening.page(query="?unit=e1"))


def test_ignored_wounds_are_counted_with_one_tap():
    evening = Evening(pg("ada", weapons=[gun(damage=2)]), enemies=[enemy(ignore_wounds=5)])
    evening.play(Attack("ada", "gun", "e1"), *[ServerRoll(once=True)] * 3, dice=[6, 6, 1])
    assert open_prompt(evening.state).purpose == Purpose.IGNORE
    press(evening, "ignore&quot;,&quot;successes&quot;:1", evening.ada)
    assert evening.lost("e1") == 1


def test_a_suggestion_names_the_ability_and_its_range():
    evening = Evening(enemies=[enemy(abilities=[BOLT])])
    evening.play(*TO_THE_ENEMIES, Behave("e1"))
    assert 'it uses “Bolt”. Which of these is the nearest that it can see within 18"' in text_of(
        evening.page()
    )


@pytest.mark.rule("ABIL-9")
def test_a_hidden_enemys_abilities_and_counts_change_nothing_on_a_players_device():
    def got(**secrets):
        evening = Evening(enemies=[enemy(models=5, **secrets), enemy("wolf")])
        evening.play(Near("bo", "e2", on=True), Attack("ada", "gun", "e1"))
        return received(evening, "?unit=e1")

    armed = {"weapons": [gun(), gun(key="tube", count=1)], "fires_everything": True, "ignore_wounds": 4}
    assert got(abilities=[BOLT, BANNER, DODGE, Ability("Note", "Secret.")], **armed) == got()


def test_the_target_and_the_tv_are_told_of_every_gun_that_is_aimed():
    evening = Evening(enemies=[GUARDS])
    evening.play(*TO_THE_ENEMIES, Attack("e1", "gun", "ada"))
    for page in (evening.page(evening.ada).text, screens.shared(evening.battle).whole()):
        assert ('class="also"' in page, "split-tube" in page) == (True, False)
    evening.play(Split("tube"))
    assert 'class="also"' not in evening.page(evening.ada).text


@pytest.mark.rule("ABIL-3")
def test_a_row_can_leave_out_the_gun_that_falls_short():
    guns = [gun(range=30), gun(key="popper", range=12)]
    evening = Evening(enemies=[enemy(weapons=guns, fires_everything=True)] * 2)
    evening.play(*TO_THE_ENEMIES)
    page = html.unescape(evening.page().text)
    plan = re.search(r'name="(plan-e1)" value="(\{[^>]*holds_back[^>]*\})"', page)
    assert '30" + ' in page
    evening.post(c='[{"do":"volley"}]', **{plan[1]: plan[2]})
    evening.play(ServerRoll(), dice=[1])
    assert evening.state.turn.unit == "e2"


def test_the_card_says_in_words_what_to_throw_again():
    keen = Ability("Keen", effects=(Reroll(Rerolled.HIT, ones_only=True),))
    evening = Evening(pg("ada", abilities=[keen]))
    evening.play(Attack("ada", "gun", "e1"))
    assert "<small>Re-rolls 1s to hit</small>" in evening.page(evening.ada).text
