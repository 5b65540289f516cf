import pytest

from engine.data.attached import Attached
from engine.data.commands import Answer, Attack, CallOff, Charge, Choose, Faces, Mark, Result
from engine.data.dice import Roller
from engine.data.effects import Change
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from engine.data.stats import Stat
from engine.views.events import view_event
from tests.engine.table import Table, blade, enemy, gun, pg, player

ADA = player("ada")


def row(stat, amount):
    return Attached("effects", effects=(Change(stat, amount),))


def mark(unit, rule):
    return Mark(unit, rule, on=True)


@pytest.mark.rule("ATK-1")
def test_each_attack_rolls_one_die_against_the_skill():
    table = Table(pg(weapons=[gun(attacks=4)])).shoot().do(Faces((1, 2, 3, 6)))
    assert (table.prompt.purpose, table.prompt.count) == (Purpose.WOUND, 2)


@pytest.mark.rule("ATK-1")
@pytest.mark.parametrize(
    ("skill", "rules", "need"),
    [
        (2, [row(Stat.HIT, 1)], 2),
        (6, [row(Stat.HIT, -1)], 6),
        (5, [row(Stat.HIT, 3)], 4),
        (3, [row(Stat.HIT, -3)], 4),
        (5, [row(Stat.HIT, 3), row(Stat.HIT, -2)], 4),
        (5, [row(Stat.HIT, 2), row(Stat.BALLISTIC_SKILL, -1)], 3),
    ],
)
def test_bonuses_are_summed_then_capped_and_naturals_always_count(skill, rules, need):
    assert Table(pg(ballistic_skill=skill, rules=rules)).shoot().prompt.need.value == need


@pytest.mark.rule("ATK-2")
@pytest.mark.parametrize(
    ("strength", "toughness", "bonus", "need"),
    [
        (8, 4, 0, 2),
        (7, 4, 0, 3),
        (4, 4, 0, 4),
        (3, 5, 0, 5),
        (3, 6, 0, 6),
        (4, 4, 3, 3),
        (8, 4, 1, 2),
        (1, 6, -1, 6),
    ],
)
def test_the_wound_roll_compares_strength_and_toughness(strength, toughness, bonus, need):
    ada = pg(strength=strength, rules=[row(Stat.WOUND, bonus)] if bonus else [])
    table = Table(ada, enemies=[enemy(toughness=toughness)]).shoot().do(Faces((3,)))
    assert table.prompt.need.value == need
    assert table.do(dice=[need - 1]).wounds("e1") == 6


@pytest.mark.rule("ATK-3")
@pytest.mark.parametrize(
    ("target", "ap", "covered", "need"),
    [
        (enemy(save=3), 2, False, 5),
        (enemy(save=3), 2, True, 4),
        (enemy(save=2), 0, True, 2),
        (enemy(save=3, invulnerable=5), 1, False, 4),
        (enemy(save=3, invulnerable=5, rules=["disgraced"]), 4, True, 5),
    ],
)
def test_the_better_save_is_used(target, ap, covered, need):
    table = Table(pg(weapons=[gun(attacks=2, ap=ap)]), enemies=[target]).do(
        Mark("e1", "half_hidden", covered)
    )
    assert table.shoot(dice=[3, 3, 4, 4, need, need - 1]).wounds("e1") == 5


@pytest.mark.rule("ATK-3")
def test_a_save_of_seven_is_not_rolled():
    assert Table(pg(weapons=[gun(ap=3)])).shoot(dice=[3, 4]).wounds("e1") == 5


@pytest.mark.rule("ATK-4")
def test_each_blow_is_rolled_apart_and_its_surplus_is_lost():
    table = Table(pg(weapons=[gun(attacks=3, damage="D6", ap=3)]), enemies=[enemy(models=3, wounds=3)])
    table.shoot(dice=[3, 3, 3, 4, 4, 4, 2, 6, 1])
    assert (table.unit("e1").models, table.wounds("e1")) == (2, 2)
    table.end_round().shoot(dice=[3, 1, 1, 4, 2])
    assert (table.unit("e1").models, table.wounds("e1")) == (1, 3)


@pytest.mark.rule("ATK-4")
def test_a_result_alone_names_models_slain_and_damage():
    table = Table(enemies=[enemy(models=3, wounds=3)]).shoot()
    assert table.refusal(Result(success=True, slain=4)) == Code.BAD_VALUE
    table.do(Result(success=True, slain=1, damage=2))
    assert (table.unit("e1").models, table.wounds("e1"), table.values().weapons[0].shots_left) == (2, 1, 2)


@pytest.mark.rule("ATK-5")
def test_a_die_is_rerolled_once_at_most():
    table = Table(pg(weapons=[gun(mods=["precise"])])).shoot(dice=[1, 2])
    assert table.offered("reroll") == []


@pytest.mark.rule("ATK-5")
def test_a_summed_roll_is_rerolled_whole():
    table = Table(pg("ada", "berserker")).do(Charge("ada", "e1", {"gap": 6}), dice=[1, 4])
    assert table.use("reroll").prompt.count == 2
    assert table.do(dice=[3, 3]).engaged() == ["e1"]


@pytest.mark.rule("ATK-6")
def test_half_hidden_helps_against_shooting_only():
    assert Table().do(mark("e1", "half_hidden"), seat=ADA).shoot().attack.save.value == 3
    assert Table().do(mark("e1", "half_hidden")).engage().fight().attack.save.value == 4


@pytest.mark.rule("ATK-6")
@pytest.mark.parametrize(("stack", "need"), [(False, 5), (True, 3)])
def test_save_bonuses_give_one_in_all_unless_they_stack(stack, need):
    table = Table(pg(save=6), stack_save_bonuses=stack).do(mark("ada", "half_hidden")).use("smoke").end_turn()
    assert table.shoot("e1", "ada").use("go_to_ground", target="e1").attack.save.value == need


@pytest.mark.rule("ATK-7")
def test_height_helps_shooting_only():
    assert Table().do(mark("ada", "elevated")).shoot().prompt.need.value == 2
    assert Table().do(mark("ada", "elevated")).engage().fight().prompt.need.value == 3


@pytest.mark.rule("ATK-11")
def test_height_gives_nothing_against_a_target_as_high():
    assert Table().do(mark("ada", "elevated"), mark("e1", "elevated")).shoot().prompt.need.value == 3


def brawl(*others, weapon=None, class_="", **more):
    ada = pg("ada", class_, weapons=[weapon or gun(attacks=2, damage=2)])
    return Table(ada, pg("bruno"), *others, **more).engage("bruno")


@pytest.mark.rule("ATK-8")
def test_each_natural_one_strikes_the_engaged_ally():
    assert brawl().shoot(dice=[1, 1]).wounds("bruno") == 2
    table = brawl().shoot(dice=[1, 3, 4, 1])
    assert (table.wounds("bruno"), table.wounds("e1")) == (4, 4)


@pytest.mark.rule("ATK-8")
def test_a_one_that_is_dropped_or_rerolled_hurts_nobody():
    assert brawl(class_="sniper").shoot(dice=[1, 2, 2]).wounds("bruno") == 6
    assert brawl(weapon=gun(mods=["precise"])).shoot(dice=[1, 2]).wounds("bruno") == 6


@pytest.mark.rule("ATK-8")
def test_the_shooter_picks_among_several_allies():
    table = brawl(pg("carla"), weapon=gun(damage="D3")).engage("carla").shoot(dice=[1])
    table.do(Choose(("carla",)), dice=[3], seat=ADA)
    assert (table.wounds("bruno"), table.wounds("carla")) == (6, 3)


@pytest.mark.rule("ATK-8")
def test_a_house_rule_lets_the_ally_save():
    assert brawl(friendly_fire_save=True).shoot(dice=[1, 1, 4, 3]).wounds("bruno") == 4


@pytest.mark.rule("ATK-8")
def test_a_result_alone_asks_how_many_ones_fell_even_if_the_target_dies():
    table = brawl().shoot().do(Result(success=True, damage=6))
    assert table.prompt.high == 2
    assert table.do(Answer(1)).wounds("bruno") == 4


@pytest.mark.rule("ATK-8")
def test_the_masters_units_run_the_same_risk():
    table = Table(enemies=[enemy(), enemy()]).engage("ada", "e2").end_turn()
    assert table.shoot("e1", "ada", dice=[1]).wounds("e2") == 5


@pytest.mark.rule("ATK-9")
def test_a_player_sees_only_the_number_to_hit_until_a_hit_reveals_the_profile():
    table = Table(enemies=[enemy(), enemy(), enemy("wolf")]).shoot()
    seen = table.view(ADA)
    assert seen.prompt.need.value == 3
    assert (seen.prompt.attack.to_harm, seen.prompt.attack.save, seen.units["e1"].values) == (
        None,
        None,
        None,
    )
    seen = table.do(dice=[3, 4, 6]).view(ADA)
    assert [seen.units[key].values is not None for key in ("e1", "e2", "e3")] == [True, True, False]


@pytest.mark.rule("ATK-9")
def test_a_miss_reveals_nothing_but_engagement_does():
    table = Table().shoot(dice=[2])
    assert table.unit("e1").hidden
    assert not table.engage().unit("e1").hidden


@pytest.mark.rule("ATK-9")
def test_saying_hit_reveals_the_rest_and_leaves_the_attack_open():
    table = Table().shoot().do(Result(success=True), seat=ADA)
    assert table.view(ADA).prompt.attack.to_harm.wound.value == 4
    assert table.do(Result(success=True, damage=1), seat=ADA).wounds("e1") == 5


@pytest.mark.rule("ATK-9")
def test_a_hidden_enemys_attack_shows_its_dice_and_the_save_but_no_values():
    table = Table(enemies=[enemy(weapons=[gun(ap=1)])]).end_turn().shoot("e1", "ada", dice=[3, 4, 5])
    hit, wound, save = (view_event(table.battle, ADA, event) for event in table.last[1:])
    assert [event.roll.faces for event in (hit, wound, save)] == [(3,), (4,), (5,)]
    assert (hit.need, wound.need, save.need.value, save.need.modifiers) == (None, None, 5, ())


@pytest.mark.rule("ATK-9")
def test_a_hidden_enemys_charge_does_not_show_its_movement():
    table = Table(enemies=[enemy(move=3)]).end_turn().do(Charge("e1", "ada", {"gap": 9}), dice=[6])
    assert view_event(table.battle, ADA, table.told(Kind.ROLLED)[-1]).amount is None


@pytest.mark.rule("ATK-12")
def test_any_damage_reveals():
    table = Table(enemies=[enemy(weapons=[gun("hazardous")])]).end_turn()
    assert not table.shoot("e1", "ada", dice=[2, 1]).unit("e1").hidden


@pytest.mark.rule("ATK-13")
def test_free_rerolls_are_taken_unasked():
    table = Table(pg(weapons=[gun("twin-linked", mods=["precise"]), blade(mods=["brutal"])]))
    table.shoot(dice=[2, 3, 1, 4, 1]).do(Charge("ada", "e1", {"gap": 4}), dice=[3, 4])
    assert [event.roll.was for event in table.told(Kind.ROLLED)[2:]] == [(2,), (1,), (), (3,)]


@pytest.mark.rule("ATK-14")
def test_a_squad_attacks_with_every_model_unless_fewer_are_named():
    table = Table(enemies=[enemy(models=3, weapons=[gun(attacks=2)])]).end_turn()
    assert table.refusal(Attack("e1", "gun", "ada", {"models": 4})) == Code.BAD_VALUE
    assert table.shoot("e1", "ada").prompt.count == 6
    assert table.miss().skip_to("e1").shoot("e1", "ada", models=2).prompt.count == 4


def test_the_three_ways_to_roll_mix_in_one_attack_and_the_log_tells_them_apart():
    table = Table().shoot()
    assert table.refusal(Faces((7,))) == table.refusal(Faces((3, 3))) == Code.BAD_FACES
    table.do(Faces((3,))).do(dice=[4], once=True).do(Result(success=True, damage=1))
    assert [event.roll.by for event in table.told(Kind.ROLLED)[2:]] == [Roller.TABLE, Roller.SERVER]
    assert (len(table.told(Kind.RESULT_GIVEN)), table.wounds("e1")) == (1, 5)


@pytest.mark.rule("ATK-16")
@pytest.mark.parametrize("attacks", [1, 2, "D3"])
def test_a_hit_that_reveals_an_enemy_spends_the_attack(attacks):
    table = Table(pg(weapons=[gun(attacks=attacks)])).shoot().do(Result(success=True))
    assert (table.unit("e1").hidden, table.values().weapons[0].shots_left) == (False, 2)
    assert table.refusal(CallOff()) == Code.NOT_NOW
    if attacks != 1:
        assert table.refusal(Result(success=False)) == Code.NOT_NOW
    table.do(dice={1: [], 2: [1, 1], "D3": [1]}[attacks] + [6, 1])
    assert table.wounds("e1") == 5


@pytest.mark.parametrize(
    ("weapon", "dice", "losses"),
    [
        (gun(attacks=3), [], (0, 1, 2, 3)),
        (gun(attacks=6), [3, 3, 1, 1, 1, 1], (0, 1, 2)),
        (gun(attacks=2, damage=2), [3, 3, 4, 4], (0, 2, 4)),
        (gun(damage="D3+1"), [], (0, 2, 3, 4)),
        (gun(damage="D3+1"), [3, 4, 1], (2, 3, 4)),
        (gun("devastating wounds", attacks=2), [3, 3, 6, 4], (1, 2)),
        (gun(attacks=9, damage=4), [], (0, 4, 6)),
    ],
)
def test_only_what_can_still_happen_is_offered_as_a_result(weapon, dice, losses):
    assert Table(pg(weapons=[weapon])).shoot().do(dice=dice, once=True).attack.losses == losses
