from fractions import Fraction

import pytest

from engine.data.commands import (
    Answer,
    Attack,
    Behave,
    CallOff,
    Charge,
    Choose,
    Consolidate,
    Measure,
    Move,
    Near,
    Result,
    Seat,
    ServerRoll,
    Use,
)
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from engine.odds import damage_odds
from engine.procedures.charge import charge_numbers
from tests.battles.evening import Evening
from tests.engine.table import Table, blade, enemy, gun, pg, player

ID = "open_assault"
BOTH = [ID, "open_movement"]
CHARGE, REACHES = Charge("ada", "e1"), Result(success=True)
OVERWATCH, PRESS_ON = Use("overwatch", "e1", "ada"), Use("press_on", "ada", "e2")
INTERVENE = Use("intervention", "ada")


def table_of(ada=None, *enemies, **more):
    return Table(ada or pg(), enemies=list(enemies) or None, **{"modules": [ID]} | more)


def charge(**facts):
    return Charge("ada", "e1", facts)


def longest(table):
    return charge_numbers(table.battle, table.battle.units["ada"]).longest


def harm(damage):
    return Result(success=True, damage=damage)


@pytest.mark.rule("ASSAULT-1")
@pytest.mark.parametrize(
    ("ada", "facts", "dice", "inches"),
    [
        (pg(move=3), {}, [], 6),
        (pg(rules=["fatigued"]), {}, [], 5),
        (pg(move=3), {"difficult_ground": 1}, [2, 5], 5),
        (pg(class_="berserker"), {}, [4], 10),
        (pg(class_="berserker"), {"difficult_ground": 1}, [1, 4, 2], 4),
        (pg(class_="berserker"), {"charge_from_reserve": 1}, [1, 4, 2], 4),
    ],
)
@pytest.mark.parametrize("setting", ["sum", "best"])
def test_the_length_of_a_charge(ada, facts, dice, inches, setting):
    for gap, engaged in ((inches, ["e1"]), (inches + 1, [])):
        table = table_of(ada, berserk_charge=setting).do(charge(gap=gap, **facts))
        assert table.prompt.count == len(dice)
        assert table.do(ServerRoll(), dice=dice).engaged() == engaged


@pytest.mark.rule("ASSAULT-1")
def test_the_longest_charge_is_true_before_and_after_the_facts():
    table = table_of(pg(class_="berserker", move=4))
    assert longest(table) == 12
    assert longest(table.do(charge(difficult_ground=1))) == 6


@pytest.mark.rule("ASSAULT-1")
def test_a_charge_with_no_dice_leaves_nothing_to_roll_again():
    ada = pg(weapons=[blade(mods=["brutal"])])
    table = table_of(ada).do(CHARGE, Result(success=False))
    assert ([event.kind for event in table.last], table.offered("reroll")) == (
        [Kind.CHARGE_DECLARED, Kind.FELL_SHORT],
        [],
    )
    assert table_of(ada).do(CHARGE, ServerRoll(), Answer(0)).prompt is None
    assert table_of(ada).do(charge(gap=5, difficult_ground=1), dice=[1, 2, 5, 1]).engaged() == ["e1"]


@pytest.mark.rule("ASSAULT-2")
def test_a_charge_on_several_units_engages_them_all_with_no_bonus():
    ada = pg(weapons=[blade("lance")], traits={"furious_charge": 1})
    table = table_of(ada, enemy(), enemy()).do(charge(gap=4), Measure({"crossing:e2": 1}))
    table.do(Measure({"also_charged:e2": 1}))
    assert [use.unit for use in table.offered("overwatch")] == ["e1", "e2"]
    table.do(dice=[4, 1])
    assert (table.engaged(), table.conditions()) == (["e1", "e2"], [])
    assert (table.prompt.unit, table.attack.to_harm.wound.value) == ("ada", 4)
    assert table_of(ada).do(CHARGE, REACHES).attack.to_harm.wound.value == 2


@pytest.mark.rule("ASSAULT-3")
def test_overwatch_hits_on_sixes_and_costs_the_next_fight():
    table = table_of(pg(), enemy(ballistic_skill=2, weapons=[gun("heavy"), blade()])).do(CHARGE, OVERWATCH)
    assert damage_odds(table.attack.to_hit, table.attack.to_harm)[1] == Fraction(1, 24)
    table.do(dice=[6, 4, 1])
    assert (table.wounds(), table.prompt.purpose, table.offered("overwatch")) == (5, Purpose.CHARGE, [])
    table.do(REACHES).miss().end_turn().fight("e1", "ada")
    assert table.prompt.need.value == 5
    assert table.miss().values("e1").melee_skill.value == 3


@pytest.mark.rule("ASSAULT-3")
def test_overwatch_is_the_defenders_to_take_or_leave():
    table = table_of().end_turn().do(Charge("e1", "ada"))
    shot = Use("overwatch", "ada", "e1")
    assert shot in [option.command for option in table.options(player("ada"))]
    assert (table.do(shot, CallOff()).conditions(), table.offered("overwatch")) == ([], [shot])
    table.do(shot, Result(success=False), seat=player("ada"))
    assert table.values().weapons[0].shots_left == 2
    assert table_of().do(CHARGE, REACHES).engaged() == ["e1"]
    assert not table_of(pg(), enemy(weapons=[blade()])).do(CHARGE).offered("overwatch")
    assert not Table(pg(), pg("bo"), modules=[ID]).engage("bo").do(CHARGE).offered("overwatch")


@pytest.mark.rule("ASSAULT-3")
def test_overwatch_that_kills_ends_the_charge():
    table = table_of(pg(), enemy(wounds=1), enemy(wounds=1)).end_turn()
    table.do(Charge("e1", "ada"), Use("overwatch", "ada", "e1"), dice=[6, 4, 1])
    assert (table.acting, table.prompt) == ("e2", None)


@pytest.mark.rule("ASSAULT-3")
@pytest.mark.parametrize(("keyword", "fires"), [("marksman", True), ("brawler", False)])
def test_in_a_skirmish_only_marksmen_fire(keyword, fires):
    table = table_of(pg(), enemy(keywords=(keyword,)), skirmish=True).do(CHARGE)
    assert (OVERWATCH in [option.command for option in table.options(Seat(referee=True))]) == fires


@pytest.mark.rule("ASSAULT-4")
def test_an_intervention_scatters_cannot_shoot_and_charges_in_disorder():
    assert table_of().do(Move("ada")).refusal(INTERVENE) == Code.NOT_NOW
    table = table_of(pg(class_="berserker")).do(INTERVENE, dice=[3, 4])
    assert (table.told(Kind.NOTED)[0].amount, longest(table)) == (7, 6)
    assert table.refusal(Attack("ada", "gun", "e1")) == Code.BARRED
    assert table.do(CHARGE).prompt.count == 3
    assert table.do(CallOff()).end_turn().conditions() == []


def victor(**traits):
    enemies = [enemy(wounds=1)] * 4
    table = Table(pg(traits=traits), pg("bo"), enemies=enemies, modules=[ID]).engage("bo", "e4")
    return table.engage().fight().do(harm(1))


@pytest.mark.rule("ASSAULT-5")
def test_a_winner_may_charge_d6_and_fight_again_once():
    table = victor()
    assert [use.target for use in table.offered("press_on")] == ["e2", "e3"]
    table.do(PRESS_ON, dice=[3, 4])
    assert (table.prompt.count, table.offered("overwatch")[0].unit) == (1, "e2")
    table.do(Measure({"gap": 3}), dice=[3]).do(harm(1))
    assert (table.unit("e2").alive, table.battle.turn.charged, table.offered("press_on")) == (
        False,
        False,
        [],
    )


@pytest.mark.rule("ASSAULT-5")
def test_a_failed_discipline_test_loses_the_consolidation():
    assert victor().do(PRESS_ON, dice=[4, 4]).refusal(Consolidate("ada", "e2")) == Code.BARRED
    assert victor(discipline=8).do(PRESS_ON, dice=[4, 4]).prompt.purpose == Purpose.CHARGE
    assert not table_of(pg(), enemy(wounds=1), enemy(wounds=1)).shoot().do(harm(1)).offered("press_on")


def brawl(**traits):
    table = table_of(pg(), enemy(traits=traits, wounds=9)).shoot().do(harm(1))
    return table.engage().fight().do(harm(3)).end_turn().fight("e1", "ada").do(harm(1))


@pytest.mark.rule("ASSAULT-6")
def test_a_fearless_loser_takes_the_difference_with_saves():
    table = brawl(fearless=1).end_turn()
    assert (table.prompt.unit, table.prompt.count, table.prompt.need.value) == ("e1", 2, 4)
    assert table.do(dice=[4, 3]).wounds("e1") == 4
    assert table.keep_initiative().end_round().battle.round == 3
    assert brawl().end_turn().battle.round == 2
    assert brawl(fearless=1).do(Near("ada", "e1", on=False)).end_turn().battle.round == 2


@pytest.mark.rule("ASSAULT-7")
def test_a_pistol_makes_one_unmodified_attack_in_melee():
    pistol = gun("pistol", "rapid fire 1", attacks=3, strength=5, ap=1, skill=5, mods=["piercing"])
    ada = pg(weapons=[pistol, blade()], traits={"furious_charge": 1})
    table = table_of(ada).do(CHARGE, REACHES, Measure(weapon="gun_point_blank"))
    numbers = table.attack.to_harm
    assert (table.prompt.count, table.prompt.need.value) == (1, 3)
    assert (numbers.strength.value, numbers.save.value) == (5, 5)
    assert table.miss().refusal(Attack("ada", "blade", "e1")) == Code.PHASE_PASSED
    assert (table.values().weapons[0].shots_left, table.conditions()) == (3, ["momentum"])
    assert len(table_of().values().weapons) == len(Table(ada).values().weapons) == 2


@pytest.mark.rule("ASSAULT-8")
def test_a_furious_charge_gives_strength_now_and_initiative_in_the_next_round():
    table = table_of(pg(traits={"furious_charge": 1}), initiative=[4, 4]).end_turn().do(CHARGE, REACHES)
    assert table.attack.to_harm.strength.value == 5
    assert table.miss().end_turn().keep_initiative().acting == "ada"
    assert table.fight().attack.to_harm.strength.value == 4
    assert table.miss().end_round().keep_initiative().acting == "e1"


@pytest.mark.rule("ASSAULT-1", "MOVE-3", "MOVE-5")
def test_with_open_movement_a_jump_clears_difficult_ground_and_the_skies_disorder():
    ada = pg(traits={"unit_type": "jump"})
    table = table_of(ada, modules=BOTH).do(CHARGE, Measure({"jump_charge": 0}))
    assert table.do(Measure({"difficult_ground": 1})).prompt.count == 2
    assert table.do(Measure({"jump_charge": 1})).prompt.count == 0
    assert table.do(REACHES).prompt.rule == "jump_impact"
    table = table_of(ada, enemy(traits={"unit_type": "aircraft"}), modules=BOTH)
    table.do(Use("to_the_skies", "ada"), charge(gap=5), dice=[5, 2, 2])
    assert table.prompt.purpose == Purpose.HIT


@pytest.mark.rule("ASSAULT-1")
def test_an_automatic_enemy_charges_six_inches():
    table = table_of(pg(), enemy(move=4, weapons=[blade()]), skirmish=True, initiative=[1, 6])
    assert table.prompt.within == 6
    table.do(Choose(("ada",)), Measure({"gap": 6}), ServerRoll(), seat=Seat(referee=True))
    assert table.engaged() == ["e1"]


@pytest.mark.django_db
class TestPages:
    def test_a_charge_in_the_open_offers_no_dice(self):
        evening = Evening(enemies=[enemy(), enemy()], modules=[ID])
        evening.post(CHARGE, by=evening.ada)
        page = evening.page(evening.ada).text
        assert all(text in page for text in ("with no roll", "Difficult ground", 'id="also-charged"'))
        assert not any(text in page for text in ('id="roll"', 'id="faces"', 'id="gaps"', 'id="overwatch"'))
        evening.post(Measure({"also_charged:e2": 1}), by=evening.ada)
        page = evening.page(evening.ada).text
        assert all(text in page for text in ("2D6", 'id="gaps"', 'id="disorder"', "Also charges Orc 2"))

    def test_overwatch_lights_up_for_the_charged_player_alone(self):
        evening = Evening(modules=[ID], initiative=False)
        evening.play(ServerRoll(), dice=[1, 1, 6])
        evening.post(Charge("e1", "ada"))
        assert "Overwatch · Ada" in evening.page(evening.ada).text
        assert 'id="overwatch"' not in evening.page(evening.bo).text
        evening.post(Use("overwatch", "ada", "e1"), Result(success=False), by=evening.ada)
        assert "Off balance" in evening.page(evening.ada).text

    def test_a_winner_is_offered_the_next_enemy_and_told_what_to_roll(self):
        evening = Evening(enemies=[enemy(wounds=1)] * 2, modules=[ID])
        assert "Deep strike to charge" in evening.page(evening.ada).text
        evening.post(CHARGE, REACHES, harm(1), by=evening.ada)
        assert 'id="press-on"' in evening.page(evening.ada).text
        evening.post(PRESS_ON, by=evening.ada)
        assert "a total of 7 or less" in evening.page(evening.ada).text

    def test_an_automatic_charge_can_be_declared_over_terrain(self):
        evening = Evening(enemies=[enemy(weapons=[blade()])], modules=[ID], initiative=False)
        evening.play(ServerRoll(), Behave("e1"), dice=[1, 1, 6])
        assert "Not in the open" in evening.page().text
        evening.post(Choose(("ada",)), Measure({"gap": 6}))
        assert all(text in evening.page().text for text in ("Overwatch · Ada", "Difficult ground"))

    def test_with_the_module_off_there_is_no_trace(self):
        evening = Evening()
        evening.post(CHARGE)
        page = evening.page().text
        assert not any(text in page for text in ("Overwatch", "Difficult ground", "From reserve"))
