import pytest
from msgspec.structs import replace

from engine.data.abilities import OWN_CLASS, Ability, Activation, Per, Reach
from engine.data.commands import (
    SPECTATOR,
    Attack,
    Behave,
    CallOff,
    Charge,
    Choose,
    Correct,
    Count,
    Counted,
    Move,
    Result,
    Seat,
    Use,
    Within,
)
from engine.data.dice import Dice
from engine.data.effects import Change, Condition, FightFirst, Flaw, Flawed, Harm, Heal, Reroll, Rerolled
from engine.data.events import Kind
from engine.data.powers import Duration
from engine.data.prompts import Purpose, Topic
from engine.data.refusals import Code, Refusal
from engine.data.stats import Stat
from tests.engine.table import Table, enemy, gun, pg, player

ONE, TWO = Dice(bonus=1), Dice(bonus=2)
KEEN = Change(Stat.HIT, 1)
BOLT = Ability("Bolt", activation=Activation.ACTION, reach=Reach.FOE, range=18, effects=(Harm(TWO),))
PSYCHIC = replace(BOLT, test_dice=2, test_need=7)
BANNER = Ability("Banner", reach=Reach.FRIENDS, radius=6, effects=(KEEN,))
DODGE = Ability(
    "Dodge",
    activation=Activation.REACTION,
    effects=(Change(Stat.HIT, -1, incoming=True),),
    duration=Duration.ATTACK,
    per=Per.BATTLE,
)


def always(*effects, **more):
    return Ability("Always", effects=effects, **more)


def use(target="", unit="ada", choice=""):
    return Use("ability", unit, target, choice=choice)


def own_class(ability):
    return pg("ada", OWN_CLASS, class_name="Seer", abilities=[replace(ability, of_class=True)])


@pytest.mark.rule("ABIL-4")
def test_a_passive_ability_is_a_named_modifier_while_its_condition_holds():
    table = Table(pg(abilities=[Ability("Spite", effects=(KEEN,), condition=Condition.WOUNDED)])).shoot()
    assert table.attack.to_hit.need.value == 3
    need = table.set_wounds("ada", 5).attack.to_hit.need
    assert (need.value, [modifier.label for modifier in need.modifiers]) == (2, ["Spite"])


@pytest.mark.rule("ABIL-4")
def test_a_sheet_has_eight_abilities_at_most():
    Table(pg(abilities=[Ability("Note")] * 8))
    with pytest.raises(Refusal):
        Table(pg(abilities=[Ability("Note")] * 9))


def test_only_ones_or_all_failures_are_thrown_again():
    def shot(reroll, dice):
        table = Table(pg(weapons=[gun(attacks=3)], abilities=[always(reroll)]))
        return table.shoot().do(dice=dice, once=True).told(Kind.ROLLED)[-1].roll.faces

    assert shot(Reroll(Rerolled.HIT, ones_only=True), [1, 2, 5, 1]) == (1, 2, 5)
    assert shot(Reroll(Rerolled.HIT), [1, 2, 5, 6, 4]) == (6, 4, 5)


def test_a_failed_charge_is_thrown_again():
    table = Table(pg(abilities=[always(Reroll(Rerolled.CHARGE))]))
    assert table.do(Charge("ada", "e1", {"gap": 4}), dice=[2, 5], once=True).engaged() == ["e1"]


def test_wounds_are_regained_as_each_round_begins():
    table = Table(pg(abilities=[always(Heal(TWO))])).set_wounds("ada", 3)
    assert table.end_round().wounds() == 5


@pytest.mark.rule("ABIL-7")
def test_each_lost_wound_may_be_ignored_with_dice_or_a_count():
    table = Table(pg(weapons=[gun(damage=3)]), enemies=[enemy(ignore_wounds=5)]).shoot()
    table.do(dice=[4, 4, 1], once=True)
    assert (table.prompt.purpose, table.prompt.count, table.prompt.need.value) == (Purpose.IGNORE, 3, 5)
    asked = table.battle
    assert table.do(dice=[5, 4, 6]).wounds("e1") == 5
    table.battle = asked
    assert table.do(Count(Counted.IGNORE, 1)).wounds("e1") == 4


@pytest.mark.rule("ABIL-7")
def test_mortal_wounds_may_be_ignored_but_a_result_given_alone_is_final():
    table = Table(pg(abilities=[BOLT]), enemies=[enemy(ignore_wounds=5)]).do(use("e1"), dice=[6, 1])
    assert table.wounds("e1") == 5
    assert (table.shoot().do(Result(success=True, damage=1)).wounds("e1"), table.prompt) == (4, None)


@pytest.mark.rule("ABIL-7")
def test_a_character_may_have_an_invulnerable_save_and_keywords():
    foe = enemy(weapons=[gun("anti-psyker 2+", ap=4)])
    table = Table(pg(invulnerable=4, keywords=("Psionico",)), enemies=[foe]).skip_to("e1").shoot("e1", "ada")
    assert (table.attack.to_harm.wound.value, table.attack.to_harm.save.value) == (2, 4)


@pytest.mark.rule("ABIL-5")
@pytest.mark.parametrize(("dice", "left"), [([3, 4], 4), ([3, 3], 6)])
def test_a_psychic_power_takes_the_action_and_works_if_its_dice_add_up(dice, left):
    table = Table(pg(abilities=[replace(PSYCHIC, uses=2)])).do(use("e1"), dice=dice, seat=player("ada"))
    assert table.wounds("e1") == left
    assert table.refusal(use("e1")) == Code.NO_ACTION_LEFT
    assert table.shoot().prompt.purpose == Purpose.HIT


def test_a_failed_power_can_be_rerolled_whole():
    table = Table(pg(abilities=[PSYCHIC])).do(use("e1"), dice=[1, 5])
    assert table.do(*table.offered("reroll"), dice=[4, 4]).wounds("e1") == 4


@pytest.mark.rule("ABIL-5")
@pytest.mark.parametrize(("per", "again"), [(Per.TURN, True), (Per.ROUND, True), (Per.BATTLE, False)])
def test_each_ability_counts_its_own_uses(per, again):
    zap = replace(BOLT, activation=Activation.FREE, effects=(Harm(ONE),), per=per)
    table = Table(pg(abilities=[zap, replace(zap, name="Zap", uses=2)])).do(Move("ada"), use("e1"))
    assert [tag.uses for tag in table.unit().abilities] == [0, 2]
    assert table.offered("ability") == [use("e1", choice="2")]
    assert (use("e1") in table.skip_to("ada").offered("ability")) == again


def test_the_master_can_give_a_use_back():
    table = Table(pg(abilities=[replace(BOLT, per=Per.BATTLE)])).do(use("e1")).skip_to("ada")
    assert table.do(Correct("uses", 1, "ada", ability=1)).offered("ability") == [use("e1")]


def test_friends_are_those_of_whoever_bears_it():
    rally = Ability(
        "Rally", activation=Activation.FREE, reach=Reach.FRIENDS, effects=(KEEN,), duration=Duration.ROUNDS
    )
    table = Table(pg(), enemies=[enemy(abilities=[rally]), enemy("wolf")]).skip_to("e1").do(use(unit="e1"))
    assert [table.conditions(key) for key in ("ada", "e1", "e2")] == [[], ["Rally"], ["Rally"]]


def test_an_area_around_its_user_asks_only_about_the_others():
    mend = Ability("Mend", activation=Activation.ACTION, reach=Reach.FRIENDS, radius=3, effects=(Heal(ONE),))
    table = Table(pg(abilities=[mend]), pg("bruno"), pg("carla"))
    for key in ("ada", "bruno", "carla"):
        table.set_wounds(key, 4)
    assert (table.do(use()).prompt.topic, table.prompt.among) == (Topic.AROUND, ("bruno", "carla"))
    table.do(Choose(("carla",)))
    assert [table.wounds(key) for key in ("ada", "bruno", "carla")] == [5, 4, 5]


@pytest.mark.rule("ABIL-5")
def test_a_reaction_is_offered_only_against_a_declared_attack_and_lasts_for_it():
    table = Table(pg(abilities=[DODGE]), enemies=[enemy(), enemy()])
    assert not table.skip_to("e1").offered("ability")
    table.shoot("e1", "ada").do(use("e1"), seat=player("ada"))
    assert table.attack.to_hit.need.value == 4
    table.miss().skip_to("e2").shoot("e2", "ada")
    assert (table.attack.to_hit.need.value, table.offered("ability"), table.battle.cards.running) == (
        3,
        [],
        (),
    )


def test_a_reaction_that_kills_the_attacker_ends_its_attack():
    thorns = Ability("Thorns", activation=Activation.REACTION, reach=Reach.ATTACKER, effects=(Harm(TWO),))
    table = Table(pg(abilities=[thorns]), enemies=[enemy(wounds=2), enemy("wolf")]).skip_to("e1")
    table.shoot("e1", "ada").do(use("e1"))
    assert (table.unit("e1").alive, table.acting, table.wounds()) == (False, "e2", 6)


@pytest.mark.rule("ABIL-4")
def test_an_aura_holds_for_its_bearer_and_those_within_until_the_bearer_falls():
    table = Table(pg(), pg("bruno", abilities=[BANNER])).shoot()
    [aura] = table.unit().auras
    assert (table.attack.to_hit.need.value, table.unit("e1").auras, table.unit("bruno").auras) == (3, (), ())
    assert table.do(Within("ada", aura.key, on=True), seat=player("ada")).attack.to_hit.need.value == 2
    assert table.set_wounds("bruno", 0).attack.to_hit.need.value == 3
    assert table.conditions() == []


def test_the_auras_of_two_of_a_kind_are_one():
    chief = enemy("chief", abilities=[replace(BANNER, effects=(Change(Stat.MOVE, 1),))])
    table = Table(pg(), enemies=[enemy(), chief, chief])
    [aura] = table.unit("e1").auras
    table.do(Within("e1", aura.key, on=True)).set_wounds("e2", 0)
    assert [table.values(key).move.value for key in ("e1", "e3")] == [7, 7]


def test_an_aura_that_harms_is_measured_each_round():
    fumes = Ability("Fumes", reach=Reach.FOES, radius=3, effects=(Harm(ONE),))
    table = Table(pg(), pg("bruno"), enemies=[enemy(abilities=[fumes])], initiative=())
    assert (table.prompt.among, table.view(player("ada")).prompt) == (("ada", "bruno"), None)
    table.do(Choose(("bruno",)))
    assert [table.wounds(key) for key in ("ada", "bruno", "e1")] == [6, 5, 6]


def charged(target, charger=None):
    table = Table(charger or pg(), enemies=[target])
    return table.do(Charge("ada", "e1"), Result(success=True))


def test_one_that_fights_first_strikes_before_its_attacker_and_not_again_in_its_turn():
    table = charged(enemy(abilities=[always(FightFirst())]))
    assert (table.attack.attacker.key, table.attack.reaction) == ("e1", "fights_first")
    assert table.miss().attack.attacker.key == "ada"
    assert table.miss().skip_to("e1").refusal(Attack("e1", "blade", "ada")) == Code.BARRED
    assert table.skip_to("ada").fight().attack.attacker.key == "e1"


def test_fighting_first_may_be_declined_and_does_nothing_against_its_like():
    quick = [always(FightFirst())]
    table = charged(enemy(abilities=quick)).do(CallOff())
    assert table.attack.attacker.key == "ada"
    assert table.miss().skip_to("e1").fight("e1", "ada").attack.attacker.key == "e1"
    assert charged(enemy(abilities=quick), pg(abilities=quick)).attack.attacker.key == "ada"


@pytest.mark.rule("ABIL-6")
@pytest.mark.parametrize(("face", "need"), [(5, 2), (4, 3)])
def test_shock_denies_a_written_passive_class(face, need):
    table = Table(own_class(always(KEEN))).set_wounds("ada", 2).shoot()
    assert (table.prompt.purpose, table.prompt.label) == (Purpose.NERVE, "Seer")
    assert table.do(dice=[face], once=True).attack.to_hit.need.value == need


@pytest.mark.rule("ABIL-6")
def test_shock_denies_a_written_active_class_but_leaves_the_action():
    table = Table(own_class(BOLT)).set_wounds("ada", 2).do(Use(OWN_CLASS, "ada", "e1"), dice=[4])
    assert (table.wounds("e1"), table.refusal(Use(OWN_CLASS, "ada", "e1"))) == (6, Code.NERVE_FAILED)
    assert table.offered("shelter")


def test_shock_leaves_a_sheets_other_abilities_alone():
    table = Table(pg("ada", "tank", abilities=[BOLT])).set_wounds("ada", 2)
    assert table.do(use("e1")).wounds("e1") == 4


@pytest.mark.parametrize(
    "sheet", [pg("ada", OWN_CLASS), pg("ada", "tank", abilities=[always(of_class=True)])]
)
def test_a_written_class_has_exactly_one_ability(sheet):
    with pytest.raises(Refusal):
        Table(sheet)


def known(table, key="e1"):
    return [tag.label for tag in table.view(SPECTATOR).units[key].abilities]


@pytest.mark.rule("ABIL-9")
def test_using_an_ability_shows_that_one_and_no_values():
    table = Table(pg(), enemies=[enemy(abilities=[BOLT, Ability("Secret")])]).skip_to("e1")
    assert known(table) == []
    assert known(table.do(use("ada", "e1"))) == ["Bolt"]
    assert table.view(SPECTATOR).units["e1"].values is None
    assert known(table.engage()) == ["Bolt", "Secret"]


@pytest.mark.rule("ABIL-9")
@pytest.mark.parametrize("seat", [player("ada"), Seat(units=("ada",), referee=True)])
def test_a_hidden_enemys_abilities_change_nothing_that_a_player_gets(seat):
    def seen(*abilities):
        table = Table(pg(), enemies=[enemy(abilities=abilities), enemy("wolf")])
        before = (table.view(seat), table.options(seat), table.refusal(use("ada", "e1"), seat=seat))
        return before, table.shoot().view(seat), table.options(seat), table.miss().skip_to("e1").options(seat)

    assert seen(BOLT, BANNER, DODGE, always(Change(Stat.DAMAGE, -1, incoming=True))) == seen()


@pytest.mark.rule("ABIL-9")
def test_being_hard_to_hit_is_seen_by_whoever_aims():
    table = Table(pg(), enemies=[enemy(abilities=[always(Change(Stat.HIT, -1, incoming=True))])]).shoot()
    assert (known(table), table.view(player("ada")).prompt.need.value) == (["Always"], 4)


def test_a_suggested_turn_uses_an_ability_first_and_only_once():
    table = Table(pg(), enemies=[enemy(abilities=[BOLT])]).skip_to("e1").do(Behave("e1"))
    assert (table.prompt.ability, table.prompt.within) == (0, 18)
    assert (table.do(Choose(("ada",))).wounds(), table.prompt.ability) == (4, None)


def test_an_automatic_enemy_reacts_by_itself_and_heals_only_the_hurt():
    mend = Ability("Mend", activation=Activation.ACTION, effects=(Heal(ONE),))
    table = Table(pg(), enemies=[enemy(abilities=[DODGE, mend])], skirmish=True).shoot()
    assert table.attack.to_hit.need.value == 4
    assert table.miss().end_turn().prompt.ability is None


@pytest.mark.parametrize(
    ("values", "flaw"),
    [
        ({"reach": Reach.FOE}, Flaw.REACH),
        ({"reach": Reach.FRIENDS}, Flaw.NEEDS_RADIUS),
        ({"activation": Activation.FREE, "test_dice": 2, "test_need": 13}, Flaw.SUM),
        ({"activation": Activation.FREE, "effects": (KEEN,)}, Flaw.NEEDS_DURATION),
        ({"activation": Activation.FREE, "duration": Duration.ATTACK}, Flaw.NO_ATTACK),
    ],
)
def test_an_ability_that_makes_no_sense_names_its_flaw(values, flaw):
    with pytest.raises(Flawed) as flawed:
        Ability("Odd", **values)
    assert flawed.value.flaw == flaw


def led_by_a_shocked_bearer(aura):
    bearer = replace(own_class(aura), key="bruno", name="Bruno")
    table = Table(pg(), bearer).set_wounds("bruno", 2)
    return table, Within("ada", table.unit().auras[0].key, on=True)


@pytest.mark.rule("ABIL-6", "SHOCK-3")
@pytest.mark.parametrize(("passed", "need"), [(True, 2), (False, 3)])
def test_a_shocked_class_aura_is_tested_when_a_friend_first_attacks_in_it(passed, need):
    table, within = led_by_a_shocked_bearer(BANNER)
    table.do(within).shoot()
    assert (table.prompt.purpose, table.prompt.unit) == (Purpose.NERVE, "bruno")
    assert table.do(Result(success=passed)).attack.to_hit.need.value == need


def test_stepping_into_a_shocked_class_aura_that_moves_calls_for_its_test():
    table, within = led_by_a_shocked_bearer(replace(BANNER, effects=(Change(Stat.MOVE, 2),)))
    assert table.do(within, Result(success=False)).values("ada").move.value == 6


def test_an_aura_that_harms_remembers_who_was_within_it():
    fumes = Ability("Fumes", reach=Reach.FOES, radius=3, effects=(Harm(ONE),))
    table = Table(pg(), pg("bruno"), enemies=[enemy(abilities=[fumes])], initiative=())
    table.do(Within("bruno", table.unit("bruno").auras[0].key, on=True))
    assert table.view().prompt.ticked == ("bruno",)
