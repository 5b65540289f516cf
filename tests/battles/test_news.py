"""What the screens tell a table that has a master, at the moment when it matters."""

import pytest
from django.utils import translation

from battles import screens
from battles.hosts import Host
from engine.data import commands as do
from engine.data.goals import Goal, GoalKind, Task
from engine.data.scenes import Cue, Scene, Show, When
from tests.battles.evening import Evening
from tests.battles.test_pages import text_of
from tests.engine.table import enemy, gun, pg

pytestmark = pytest.mark.django_db


def drawn(evening, name, by=None, host=None):
    evening.battle.refresh_from_db()
    with translation.override("en"):
        screen = screens.seated(evening.battle, by or evening.master, host or Host())
        return "".join(one.whole() for one in screen if one.name == name)


def end_the_round(evening):
    for unit in evening.state.order:
        evening.play(do.EndTurn(unit))


def test_the_briefing_is_above_the_masters_card_until_the_first_turn():
    evening, host = Evening(initiative=False), Host(briefing="Hold the bridge.")
    assert "Hold the bridge." in drawn(evening, "news", host=host)
    evening.play(do.ServerRoll(), dice=[6, 5, 1])
    assert "Hold the bridge." not in drawn(evening, "news", host=host)


def test_the_master_is_offered_the_end_once_the_primary_is_achieved():
    evening = Evening(goals=[Goal("g", "Hold", 3, primary=True)])
    assert "End the battle" not in drawn(evening, "news")
    evening.play(do.Score("g", True))
    assert "End the battle" in drawn(evening, "news")
    assert "End the battle" not in text_of(evening.page(evening.ada))


def test_the_master_is_told_to_place_reinforcements():
    evening = Evening()
    evening.play(do.Arrive(evening.state.profiles[0].key))
    assert "Put these on the table" in drawn(evening, "news")


def test_the_rounds_count_toward_the_primarys_deadline_until_it_has_passed():
    evening = Evening(goals=[Goal("g", "Kill", 3, primary=True, task=Task(GoalKind.KILL, deadline=1))])
    assert evening.region("title")["limit"] == 1
    end_the_round(evening)
    assert evening.region("title")["limit"] == 20


def test_a_text_shown_as_a_round_ends_arrives_unfolded():
    evening = Evening(scenes=[Scene("s", "S", Cue(When.ROUND_ENDS, round=1), (Show("note", "A howl"),))])
    end_the_round(evening)
    assert " open " in drawn(evening, "handouts", evening.ada)


def test_a_player_may_take_back_the_blow_that_felled_their_character():
    evening = Evening(pg("ada"), pg("bo"), enemies=[enemy(weapons=[gun(damage=20)])])
    evening.play(do.EndTurn("ada"), do.EndTurn("bo"), do.Attack("e1", "gun", "ada"))
    evening.play(do.ServerRoll(), dice=[6, 6, 1])
    assert not evening.state.units["ada"].alive
    assert 'class="tactic lit" id="tactic-reroll"' in drawn(evening, "tactics", evening.ada)
