"""Units that decide for themselves, and the buildings that their foes hide in."""

import pytest

from engine.data.commands import Choose, EndTurn, Order, Use
from engine.data.events import Kind
from engine.data.prompts import Ask, Manoeuvre
from tests.battles.evening import Evening
from tests.engine.table import enemy, pg
from tests.engine.test_behaviours import BRAWLER, MARKSMAN, REFEREE, skirmish

pytestmark = pytest.mark.rule("BUILD-6")


def put(unit, number=1, post="indoors"):
    return Use("place_in_building", unit, choice=f"{number}:{post}")


def besieged(*enemies, **more):
    return skirmish(*enemies, modules=["buildings"], **more).do(put("ada"), seat=REFEREE)


def inside(table, number=1):
    return [who.key for who in table.view().modules["buildings"].buildings[number - 1].indoors]


def test_a_brawler_goes_in_after_the_leader_and_charges_there():
    table = besieged(BRAWLER)
    assert (table.prompt.ask, table.prompt.inches, table.prompt.indoors) == (Ask.WAY_IN, 6, (("ada", 1),))
    table.do(Choose(("ada",)), seat=REFEREE)
    assert (inside(table), table.prompt.ask, table.prompt.inches) == (["ada", "e1"], Ask.REACH, 0)
    assert table.do(Choose()).end_turn().prompt.strike.reaction == "close_quarters"


def test_one_that_reaches_no_wall_may_still_charge_somebody_outside():
    table = besieged(BRAWLER, followers=[pg("bo")]).do(Choose())
    assert (inside(table), len(table.told(Kind.MOVED)), table.prompt.among) == (["ada"], 1, ("bo",))


def test_a_marksman_with_no_other_target_shoots_the_building_down_on_the_leader():
    assert besieged(MARKSMAN, followers=[pg("bo")]).prompt.ranks == (("bo",), ("ada",))
    table = besieged(MARKSMAN).do(Choose(("ada",)), dice=[2, 6, 4, 3], seat=REFEREE)
    assert (table.wounds(), table.acting) == (3, "ada")


def test_it_shoots_a_leader_on_the_walls_and_no_building_with_a_friend_inside():
    assert besieged(MARKSMAN).do(put("ada", 1, "on_the_walls")).do(Choose(("ada",))).prompt.target == "ada"
    assert besieged(MARKSMAN, BRAWLER, first="ada").do(put("e2")).end_turn().prompt.among == ()


@pytest.mark.parametrize(("kind", "company"), [("monster", []), ("infantry", [put("bo")])])
def test_a_brawler_that_cannot_go_in_shoots_the_building(kind, company):
    brute = enemy(keywords=("brawler",), traits={"unit_type": kind})
    table = besieged(brute, followers=[pg("bo")] * len(company)).do(*company)
    assert table.do(Choose(("ada",))).prompt.rule == "shoot_building"


@pytest.mark.parametrize("foe", [BRAWLER, MARKSMAN])
def test_an_enemy_comes_out_when_its_foe_has_gone_and_can_then_attack(foe):
    table = skirmish(foe, modules=["buildings"]).do(put("e1"))
    assert (table.prompt.leaves, table.prompt.among) == (1, ("ada",))
    table.do(Choose(("ada",)))
    assert (inside(table), table.prompt.target) == ([], "ada")


def test_a_follower_goes_in_after_an_enemy_unless_it_is_sent_elsewhere():
    def first_step(*orders):
        table = skirmish(BRAWLER, followers=[pg("bo")], orders=orders, first="follower", **more)
        return table.do(put("e1")).prompt.ask

    more = {"modules": ["buildings"], "objectives": 1}
    assert (first_step(), first_step(Order("bo", toward="objective1"))) == (Ask.WAY_IN, Ask.SIGHT)


@pytest.mark.parametrize(("cover", "post"), [(True, "indoors"), (False, "on_the_walls")])
def test_a_follower_stays_inside_for_cover_or_for_a_shot_from_the_walls(cover, post):
    orders = [Order("bo", cover=cover)]
    table = skirmish(BRAWLER, followers=[pg("bo")], orders=orders, first="follower", modules=["buildings"])
    assert table.do(put("bo", 1, post)).prompt.manoeuvre == Manoeuvre.STAY


@pytest.mark.rule("BUILD-7")
def test_a_skirmish_has_no_objective_to_search_for():
    table = besieged(BRAWLER, objectives=1, first="ada")
    assert (table.offered("search_building"), bool(table.offered("leave_building"))) == ([], True)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("foe", "button"), [(BRAWLER, "It enters building 2"), (MARKSMAN, "Shoot building 2")]
)
def test_the_card_names_the_building(foe, button):
    evening = Evening(pg(), enemies=[foe], skirmish=True, modules=["buildings"])
    evening.play(put("ada", 2), EndTurn("ada"))
    card = evening.page().text.partition('id="candidate-ada"')[2].partition("</li>")[0]
    assert button in card
