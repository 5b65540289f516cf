import re

import pytest
from django.test import Client

from battles.models import Habit
from engine.data import commands as do
from tests.battles.evening import Evening, client_of
from tests.engine.table import enemy, gun, pg

pytestmark = [pytest.mark.django_db, pytest.mark.rule("LEARN-2")]
SHOCK = do.Correct("wounds_left", 1, "ada")
MEETINGS = {
    "empty": [do.Correct("shots_left", 0, "ada", "gun")],
    "shock": [SHOCK],
    "engaged": [do.Near("ada", "e1", on=True)],
    "friendly_fire": [do.Near("bo", "e1", on=True), do.Attack("ada", "gun", "e1")],
    "hidden": [do.Attack("ada", "gun", "e1")],
}


def tip(evening, by):
    return re.findall(r'name="tip" value="(\w+)"', evening.page(by).text)


@pytest.mark.parametrize("rule", MEETINGS)
def test_a_tip_comes_to_whoever_meets_the_rule_and_never_again(evening, rule):
    assert tip(evening, evening.ada) == []
    evening.play(*MEETINGS[rule])
    assert tip(evening, evening.ada) == [rule]
    assert rule not in tip(evening, evening.bo)
    revision = evening.revision
    evening.post(by=evening.ada, tips="1", tip=rule)
    assert (tip(evening, evening.ada), evening.revision) == ([], revision)


def test_playing_on_puts_it_away_for_other_battles_too(evening):
    evening.play(SHOCK)
    assert evening.post(do.EndTurn("ada"), by=evening.ada, tip="shock").status_code == 200
    assert evening.state.turn.unit == "bo"
    later = Evening()
    later.battle.seats.filter(user=later.ada.user).update(user=evening.ada.user)
    later.play(SHOCK)
    assert (tip(later, evening.ada), tip(later, later.master)) == ([], ["shock"])


def test_one_tap_turns_them_all_off_and_another_back_on(evening):
    evening.play(SHOCK, *MEETINGS["engaged"])
    evening.post(by=evening.ada, tips="0", tip="shock")
    assert tip(evening, evening.ada) == []
    evening.post(by=evening.ada, tips="1")
    assert tip(evening, evening.ada) == ["engaged"]


def test_the_master_gets_none_about_the_enemies():
    evening = Evening(pg("ada"), enemies=[enemy(weapons=[gun()])])
    evening.play(do.EndTurn("ada"), do.Attack("e1", "gun", "ada"))
    assert tip(evening, evening.master) == []


def test_a_page_reports_only_its_own_users_tips_and_only_real_ones(evening):
    assert Client().post("/battles/tip/", {"tip": "shock"}).status_code == 302
    for sent in ("shock", "shock", "x" * 5000):
        assert client_of(evening.ada.user).post("/battles/tip/", {"tip": sent}).status_code == 204
    assert list(Habit.objects.values_list("user", "tips_read")) == [(evening.ada.user.pk, ["shock"])]
