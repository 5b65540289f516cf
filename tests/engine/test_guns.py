"""Which gun a unit that decides for itself fires."""

import pytest

from engine.data.commands import CallOff, Choose, Near
from engine.data.events import Kind
from engine.data.prompts import Ask, Manoeuvre
from tests.engine.table import Table, blade, enemy, gun, pg
from tests.engine.test_behaviours import BRAWLER, REFEREE, skirmish, told

pytestmark = pytest.mark.rule("SKIRM-12")
GUNS = [gun(key="rifle"), gun(key="flamer", range=8, attacks=4), gun(key="derringer", range=6)]
PISTOL = [gun(attacks=3), gun("pistol", key="pistol", range=12), blade()]


def follower(weapons):
    return skirmish(BRAWLER, followers=[pg("bo", weapons=weapons)], first="follower")


def fired(table):
    return [event.weapon for event in table.told(Kind.ATTACK_DECLARED)]


def test_a_follower_fires_its_strongest_gun_if_that_reaches_and_else_a_longer_one():
    table = follower(GUNS)
    assert told(table) == ("bo", Manoeuvre.CLOSE_IN, 6, Ask.SIGHT, 8)
    assert fired(follower(GUNS).do(Choose(("e1",)))) == ["flamer"]
    assert told(table.do(Choose(), seat=REFEREE)) == ("bo", Manoeuvre.STAY, 0, Ask.SIGHT, 24)
    assert fired(table.do(Choose(("e1",)))) == ["rifle"]
    assert table.do(CallOff()).prompt.within == 24
    assert table.do(Choose()).acting == "ada"


def test_a_marksman_tries_each_gun_before_it_moves_and_again_after():
    table, asked = skirmish(enemy(weapons=GUNS)), []
    while table.acting == "e1":
        asked.append((table.prompt.inches, table.prompt.within))
        table.do(Choose())
    assert asked == [(0, 8), (0, 24), (6, 8), (0, 24)]


def test_a_gun_that_the_move_rules_out_gives_way_to_another():
    fixed = gun(key="mortar", attacks=4, traits=(("move_and_fire", "0"),))
    foe = enemy(weapons=[fixed, gun(range=12)])
    table = Table(enemies=[foe], skirmish=True, modules=["battlegroups"], initiative=[1, 6])
    assert [table.prompt.within, table.do(Choose()).prompt.within] == [24, 12]
    assert fired(table.do(Choose(("ada",)))) == ["gun"]


def test_an_engaged_follower_fires_its_pistol_and_then_fights():
    table = follower(PISTOL).engage("bo")
    assert table.prompt.manoeuvre == Manoeuvre.POINT_BLANK
    table.do(Choose(), dice=[1], seat=REFEREE).do(Choose(), dice=[1], seat=REFEREE)
    assert (fired(table), table.acting) == (["pistol", "blade"], "ada")


def test_so_does_an_enemy_but_nobody_fires_into_a_friends_melee():
    brute = enemy(keywords=("brawler",), weapons=PISTOL)
    assert skirmish(brute).engage().prompt.manoeuvre == Manoeuvre.POINT_BLANK
    shared = skirmish(brute, brute).engage().do(Near("ada", "e2", on=True))
    assert shared.prompt.manoeuvre == Manoeuvre.FIGHT
