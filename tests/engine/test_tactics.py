import pytest

from engine.data.commands import CallOff, Charge, Correct, Mark, Move, Near, Use
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, gun, pg, player

HURT = [3, 4, 1]


def pair(**more):
    return Table(pg("ada"), pg("bruno"), **more)


def shot_at(table):
    return table.skip_to("e1").shoot("e1", "ada", dice=HURT)


@pytest.mark.rule("TAC-1")
@pytest.mark.parametrize(("setting", "left"), [("squad", False), ("character", True)])
def test_a_tactic_is_spent_once_a_battle(setting, left):
    table = pair(tactic_uses=setting).use("smoke").end_turn()
    assert (bool(table.offered("smoke")), bool(table.offered("grenade"))) == (left, True)
    assert table.skip_to("ada").refusal(Use("smoke", "ada")) == Code.SPENT


@pytest.mark.rule("TAC-1")
def test_tactics_belong_to_characters_alone():
    table = Table(allies=[enemy("guide")]).end_turn()
    assert (table.offered("smoke"), table.end_turn().offered("smoke")) == ([], [])


@pytest.mark.rule("TAC-3")
def test_a_counterattack_shoots_or_fights_the_enemy_that_did_the_damage():
    table = shot_at(Table(enemies=[enemy(), enemy()]))
    assert table.offered("counterattack") == [Use("counterattack", "ada", "e1", "gun")]
    table.do(Use("counterattack", "ada", "e1", "gun"), dice=HURT, seat=player("ada"))
    assert (table.wounds("e1"), table.acting, table.battle.openings) == (5, "e1", ())
    table = Table().engage().end_turn().fight("e1", "ada", dice=HURT)
    assert table.offered("counterattack") == [Use("counterattack", "ada", "e1", "blade")]


@pytest.mark.rule("TAC-3")
@pytest.mark.parametrize("wounds", [1, 3], ids=["killed", "shocked"])
def test_no_counterattack_if_the_damage_killed_or_shocked(wounds):
    table = Table(pg(wounds=wounds), pg("bruno"), enemies=[enemy(weapons=[gun(damage=2)])])
    assert shot_at(table).offered("counterattack") == []


@pytest.mark.rule("TAC-3")
def test_a_counterattack_follows_an_opportunity_attack_but_not_a_save():
    assert Table().end_turn().shoot("e1", "ada", dice=[3, 4, 4]).offered("counterattack") == []
    assert Table().do(Move("ada", ("e1",)), dice=HURT).offered("counterattack")


@pytest.mark.rule("TAC-3")
def test_a_counterattack_stays_open_until_the_next_unit_acts():
    table = shot_at(Table(enemies=[enemy(), enemy()])).end_turn()
    assert table.offered("counterattack")
    assert table.do(Move("e2")).offered("counterattack") == []


@pytest.mark.rule("TAC-4")
def test_smoke_is_free_and_hinders_shooting_only():
    table = Table().use("smoke").use("interact").end_turn()
    assert (table.shoot("e1", "ada").prompt.need.value, table.attack.save.value) == (4, 3)
    table.miss().engage().fight("e1", "ada")
    assert (table.prompt.need.value, table.attack.save.value) == (3, 4)
    assert Table().end_turn().offered("smoke") == []


@pytest.mark.rule("TAC-4")
def test_smoke_lasts_until_the_characters_next_turn_across_a_change_of_initiative():
    table = Table(objectives=1).do(Near("ada", "objective1", on=True)).use("smoke").end_round().do(dice=[1])
    assert table.shoot("e1", "ada").prompt.need.value == 4
    assert table.miss().end_turn().conditions() == []


@pytest.mark.rule("TAC-5")
@pytest.mark.parametrize(("face", "left"), [(3, 6), (4, 5)])
def test_a_grenade_is_free_and_deals_a_mortal_wound_on_four(face, left):
    table = Table(enemies=[enemy(invulnerable=2)]).use("grenade", target="e1", dice=[face])
    assert (table.wounds("e1"), table.unit("e1").hidden) == (left, left == 6)
    assert table.offered("interact")


@pytest.mark.rule("TAC-6")
def test_going_to_ground_is_declared_before_the_hit_roll_and_lasts_for_that_attack():
    table = Table(enemies=[enemy(), enemy()]).end_turn().shoot("e1", "ada")
    assert table.use("go_to_ground", target="e1", dice=[3, 4, 3]).wounds() == 6
    assert table.end_turn().shoot("e2", "ada").attack.save.value == 4
    assert Table().end_turn().shoot("e1", "ada").do(dice=[3], once=True).offered("go_to_ground") == []
    assert Table().engage().end_turn().fight("e1", "ada").offered("go_to_ground") == []


@pytest.mark.rule("TAC-6")
@pytest.mark.parametrize("covered", [False, True])
def test_a_tactic_that_would_add_nothing_says_so(covered):
    table = Table().do(Mark("ada", "half_hidden", covered)).end_turn().shoot("e1", "ada")
    [option] = [option for option in table.options(player("ada")) if isinstance(option.command, Use)]
    assert (option.command.rule, option.adds_nothing) == ("go_to_ground", covered)


@pytest.mark.rule("TAC-7")
def test_covering_fire_comes_before_the_roll_of_a_charge_on_somebody_else():
    table = pair().skip_to("e1").do(Charge("e1", "ada", {"gap": 3}))
    assert table.offered("covering_fire") == [Use("covering_fire", "bruno", "e1", "gun")]
    table.use("covering_fire", "bruno", "e1", "gun", dice=HURT).do(dice=[3])
    assert (table.wounds("e1"), table.engaged()) == (5, ["e1"])


@pytest.mark.rule("TAC-7")
@pytest.mark.parametrize(
    "hindrance", [Near("bruno", "e2", on=True), Correct("shots_left", 0, "bruno", "gun")]
)
def test_covering_fire_needs_a_character_able_to_shoot(hindrance):
    table = pair(enemies=[enemy(), enemy()]).skip_to("e1").do(hindrance, Charge("e1", "ada"))
    assert table.offered("covering_fire") == []


@pytest.mark.rule("TAC-9")
def test_a_reaction_called_off_is_not_spent():
    table = shot_at(pair()).use("counterattack", "ada", "e1", "gun")
    assert table.do(CallOff(), seat=player("ada")).offered("counterattack")
    table.do(Charge("e1", "ada")).use("covering_fire", "bruno", "e1", "gun")
    assert table.do(CallOff()).offered("covering_fire")


@pytest.mark.rule("TAC-9")
def test_going_to_ground_is_not_spent_if_the_shot_is_called_off():
    table = Table().end_turn().shoot("e1", "ada").use("go_to_ground", target="e1").do(CallOff())
    assert (table.conditions(), table.view().tactics["ada"]["go_to_ground"]) == ([], True)
