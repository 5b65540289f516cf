"""Real dice, told as the number that succeeded."""

import pytest

from engine.data.commands import Answer, Attack, Count, Counted, EndTurn, Result, ServerRoll, Use
from engine.data.events import Kind
from engine.data.prompts import Purpose, Topic
from engine.data.refusals import Code
from engine.driver import Driver
from tests.engine.table import Table, enemy, gun, pg, player

HIT, WOUND, SAVE, IGNORE = Counted
SHOT = Attack("ada", "gun", "e1")


def aimed(*abilities, **weapon):
    return Table(pg(weapons=[gun(*abilities, **{"attacks": 4} | weapon)]), pg("bo")).do(SHOT)


def shot_at(**weapon):
    table = Table(enemies=[enemy(weapons=[gun(attacks=10, **weapon)])])
    return table.do(EndTurn("ada"), Attack("e1", "gun", "ada"))


def test_each_throw_is_counted_in_turn_and_the_shot_is_spent():
    table = aimed(damage=2).do(Count(HIT, 3))
    assert (table.prompt.purpose, table.prompt.count) == (Purpose.WOUND, 3)
    table.do(Count(WOUND, 2), Count(SAVE, 1))
    assert (table.wounds("e1"), table.values().weapons[0].shots_left, table.prompt) == (4, 2, None)


@pytest.mark.parametrize("attacks", [4, "D6"])
def test_wounds_may_be_counted_at_once(attacks):
    table = aimed(attacks=attacks).do(Count(WOUND, 3))
    assert (table.prompt.purpose, table.prompt.count, table.unit("e1").hidden) == (Purpose.SAVE, 3, False)


def test_no_hit_reveals_nothing_and_no_wound_does():
    assert aimed().do(Count(HIT, 0)).unit("e1").hidden
    assert not aimed().do(Count(WOUND, 0)).unit("e1").hidden


@pytest.mark.parametrize(
    ("count", "code"),
    [(Count(HIT, 5), Code.BAD_VALUE), (Count(HIT, -1), Code.BAD_VALUE), (Count(SAVE, 1), Code.NOT_ASKED)],
)
def test_a_count_that_the_dice_could_not_give_is_refused(count, code):
    assert aimed().refusal(count) == code


def test_nobody_counts_for_another_or_against_a_hidden_number():
    table = aimed()
    assert table.refusal(Count(HIT, 1), seat=player("bo")) == Code.WRONG_SEAT
    assert table.refusal(Count(WOUND, 1), seat=player("ada")) == Code.NOT_ASKED
    assert table.do(Count(HIT, 1), Count(WOUND, 1), seat=player("ada")).prompt.purpose == Purpose.SAVE


def test_criticals_are_asked_for_only_where_they_do_more():
    table = aimed("sustained hits 2", "devastating wounds").do(Count(HIT, 2))
    assert (table.prompt.topic, table.prompt.high) == (Topic.CRITICALS, 2)
    assert table.do(Answer(1)).prompt.count == 4
    assert table.do(Count(WOUND, 3), Answer(2)).prompt.count == 1
    assert table.do(Count(SAVE, 1)).wounds("e1") == 4


def test_a_shot_into_a_melee_still_asks_for_its_ones():
    table = Table(pg(weapons=[gun(attacks=2)]), pg("bo")).engage("bo").do(SHOT, Count(HIT, 0))
    assert table.prompt.topic == Topic.ONES


def test_a_player_counts_saves_against_a_hidden_enemy_and_rerolls_those_that_failed():
    table = shot_at().do(Count(WOUND, 5)).do(Count(SAVE, 3), seat=player("ada"))
    assert table.wounds() == 4
    [reroll] = table.offered("reroll")
    assert table.do(reroll).prompt.count == 2
    assert table.do(Count(SAVE, 1), seat=player("ada")).wounds() == 5
    assert [(event.amount, event.left) for event in table.told(Kind.COUNTED)] == [(5, None), (3, 2), (1, 1)]


def test_reroll_takes_back_a_count_of_hits():
    table = aimed().do(Count(HIT, 0))
    table.do(Use("reroll", "ada", throw=len(table.battle.thrown) - 1))
    assert (table.prompt.purpose, table.prompt.count) == (Purpose.HIT, 4)


def test_the_apps_dice_stop_before_saves_that_a_player_throws():
    battle = shot_at().battle
    table = Table()
    table.battle = (
        Driver(battle, lambda _sides: 6, own_saves=["ada"]).send(player("e1"), [ServerRoll()]).battle
    )
    assert (table.prompt.purpose, table.prompt.count) == (Purpose.SAVE, 10)
    assert table.do(Result(success=True, damage=2)).wounds() == 4
