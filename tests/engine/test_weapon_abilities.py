import pytest

from engine.data.commands import Attack, CallOff, Charge, Mark, Move, Result
from engine.data.refusals import Code
from engine.rules.weapon_abilities import read_ability
from tests.engine.table import Table, blade, enemy, gun, pg

pytestmark = pytest.mark.rule("ATK-10")


def armed(*abilities, enemies=None, **values):
    return Table(pg(weapons=[gun(*abilities, **values)]), enemies=enemies)


def test_a_pistol_shoots_only_the_enemy_that_it_is_engaged_with():
    table = armed("pistol", enemies=[enemy(), enemy()]).engage()
    assert table.refusal(Attack("ada", "gun", "e2")) == Code.ENGAGED
    assert table.shoot(dice=[1]).wounds() == 6


def test_heavy_helps_only_a_bearer_who_is_said_not_to_have_moved():
    assert armed("heavy").shoot(stationary=1).prompt.need.value == 2
    assert armed("heavy").shoot().prompt.need.value == 3
    assert armed("heavy").do(Move("ada")).shoot().prompt.need.value == 3


@pytest.mark.parametrize(("near", "attacks", "damage"), [(0, 1, 1), (1, 3, 4)])
def test_rapid_fire_and_melta_need_half_range(near, attacks, damage):
    table = armed("rapid fire 2", "melta 3").shoot(half_range=near)
    assert table.do(dice=[3, *[1] * (attacks - 1), 4, 1]).wounds("e1") == 6 - damage


def test_torrent_hits_with_no_roll_and_no_critical():
    table = armed("torrent", "sustained hits 1", attacks="D3").shoot(dice=[2, 4, 3, 1])
    assert table.wounds("e1") == 5
    assert not armed("torrent").shoot().miss().unit("e1").hidden


def test_a_lethal_hit_wounds_but_not_critically():
    assert armed("lethal hits", "devastating wounds").shoot(dice=[6, 4]).wounds("e1") == 6
    assert armed("lethal hits").shoot(dice=[6, 3]).wounds("e1") == 5


def test_sustained_hits_are_ordinary_ones():
    assert armed("sustained hits 2", "lethal hits").shoot(dice=[6, 4, 3, 1, 1]).wounds("e1") == 4


def test_a_devastating_wound_allows_no_save_of_any_kind():
    table = armed("devastating wounds", attacks=2, enemies=[enemy(invulnerable=2)])
    assert table.shoot(dice=[3, 3, 6, 5, 2]).wounds("e1") == 5


def test_twin_linked_rerolls_failed_wounds():
    assert armed("twin-linked", attacks=3).shoot(dice=[3, 3, 3, 1, 4, 3, 5, 2, 1, 1]).wounds("e1") == 4


def test_a_lance_helps_after_a_charge():
    lancer = pg(weapons=[blade("lance")])
    assert Table(lancer).do(Charge("ada", "e1"), Result(success=True)).attack.to_harm.wound.value == 3
    assert Table(lancer).engage().fight().attack.to_harm.wound.value == 4


def test_ignores_cover_leaves_only_going_to_ground():
    table = Table(enemies=[enemy(weapons=[gun("ignores cover")])]).do(Mark("ada", "half_hidden", on=True))
    assert table.use("smoke").end_turn().shoot("e1", "ada").attack.save.value == 4
    assert table.use("go_to_ground", target="e1").attack.save.value == 3


@pytest.mark.parametrize(("models", "attacks"), [(4, 1), (5, 2), (11, 3)])
def test_blast_adds_an_attack_for_each_five_models(models, attacks):
    assert armed("blast", enemies=[enemy(models=models)]).shoot().prompt.count == attacks


def test_anti_makes_a_lower_wound_roll_critical_against_its_keyword():
    abilities = ("anti-war machine 3+", "devastating wounds")
    engine = enemy(toughness=9, keywords=("War-Machine",))
    assert armed(*abilities, enemies=[engine]).shoot(dice=[3, 3]).wounds("e1") == 5
    assert armed(*abilities).shoot(dice=[3, 3]).wounds("e1") == 6


@pytest.mark.parametrize(("face", "left"), [(1, 3), (2, 6)])
def test_a_hazardous_weapon_may_hurt_its_bearer(face, left):
    assert armed("hazardous").shoot(dice=[2, face]).wounds() == left


@pytest.mark.rule("ATK-15")
def test_each_model_tests_for_hazard_and_mortal_wounds_pass_to_the_next():
    table = Table(enemies=[enemy(models=2, wounds=2, weapons=[gun("hazardous")])]).end_turn()
    table.shoot("e1", "ada", dice=[2, 2, 1, 2])
    assert (table.unit("e1").models, table.wounds("e1")) == (1, 1)


@pytest.mark.parametrize(
    ("text", "rule", "amount"),
    [
        ("Rapid-Fire 2", "rapid_fire", 2),
        (" colpi  letali", "lethal_hits", 0),
        ("ANTI-fanteria 4+", "anti", 4),
    ],
)
def test_abilities_are_read_in_either_language(text, rule, amount):
    assert (read_ability(text).rule, read_ability(text).amount) == (rule, amount)


def test_any_other_ability_is_kept_as_text():
    assert [tag.label for tag in armed("Canto dell'Ombra").values().weapons[0].tags] == ["Canto dell'Ombra"]


def aimed(*abilities, target=None, **facts):
    return Table(pg(weapons=[gun(*abilities)]), enemies=[target or enemy()]).shoot(**facts)


@pytest.mark.rule("ABIL-11")
@pytest.mark.parametrize(
    ("ability", "keyword", "need"),
    [
        ("ANTI-MONSTER/VEHICLE 3+", "Veicoli", 3),
        ("anti-monster/vehicle 3+", "mostro", 3),
        ("anti-monster/vehicle 3+", "infantry", 4),
        ("anti-non-monster/vehicle 2+", "infantry", 2),
        ("anti-non-monster/vehicle 2+", "vehicle", 4),
        ("anti-non-morto 2+", "non morti", 2),
        ("anti-non-morto 2+", "infantry", 4),
    ],
)
def test_a_keyword_may_be_a_list_or_its_opposite(ability, keyword, need):
    assert aimed(ability, target=enemy(keywords=(keyword,))).attack.to_harm.wound.value == need


@pytest.mark.rule("ABIL-11")
@pytest.mark.parametrize(("keyword", "lethal"), [("infantry", True), ("vehicle", False)])
def test_an_ability_may_have_a_condition(keyword, lethal):
    harm = aimed("LETHAL HITS: non-MONSTER/VEHICLE", target=enemy(keywords=(keyword,))).attack.to_harm
    assert bool(harm.wounds_plainly) == lethal


@pytest.mark.rule("ABIL-11")
def test_of_two_abilities_of_one_kind_the_better_counts():
    table = aimed("Sustained Hits 1", "Sustained Hits 2").do(dice=[6], once=True)
    assert table.prompt.count == 3


@pytest.mark.rule("ABIL-11")
def test_x_may_be_dice():
    table = aimed("Sustained Hits D3", "Rapid Fire D3", half_range=1)
    assert str(table.attack.to_hit.attacks.value) == "D3+1"
    assert table.do(dice=[2, 6, 6, 1, 3, 1], once=True).prompt.count == 6


def test_a_d3_beside_a_d6_is_thrown_as_a_d6_halved():
    table = Table(pg(weapons=[gun("rapid fire D3", attacks="D6")])).shoot(half_range=1)
    assert (str(table.attack.to_hit.attacks.value), table.prompt.sides) == ("D6+D3", 6)
    assert table.do(dice=[5, 5], once=True).prompt.count == 8


@pytest.mark.rule("ABIL-11")
def test_blast_and_cleave_add_x_for_each_five_models():
    mob = enemy(models=11)
    assert aimed("blast 2", target=mob).prompt.count == 5
    assert Table(pg(weapons=[blade("cleave 1")]), enemies=[mob]).engage().fight().prompt.count == 3


@pytest.mark.rule("ABIL-11")
def test_close_quarters_fires_when_engaged():
    assert Table(pg(weapons=[gun("CLOSE-QUARTERS")])).engage().shoot().prompt.count == 1


@pytest.mark.rule("ABIL-11")
@pytest.mark.parametrize(("keyword", "mode"), [("vehicle", "hunter"), ("infantry", "standard")])
def test_a_mode_is_limited_to_its_targets_and_aiming_it_reveals_a_hidden_one(keyword, mode):
    modes = [gun("Hunter: MONSTER/VEHICLE", key="hunter", mode_of="Gun"), gun(key="standard", mode_of="Gun")]
    table = Table(pg(weapons=modes), enemies=[enemy(keywords=(keyword,))]).shoot(weapon="hunter")
    assert (table.attack.weapon_key, table.unit("e1").hidden) == (mode, False)
    table.do(CallOff())
    assert {one.command.weapon for one in table.options() if isinstance(one.command, Attack)} == {
        mode,
        "standard",
    }
