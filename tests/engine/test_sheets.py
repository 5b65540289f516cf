import pytest

from engine import start
from engine.data.attached import Attached
from engine.data.cards import Card
from engine.data.commands import Arrive, Attack, EndCard, PlayCard, Role
from engine.data.effects import Change
from engine.data.powers import Duration, Scope
from engine.data.refusals import Code, Refusal
from engine.data.setup import Setup
from engine.data.stats import Stat
from engine.views.units import view_sheet
from tests.engine.table import Table, blade, enemy, gun, pg


def changing(*changes):
    return Attached("effects", label="Row", effects=tuple(Change(*change) for change in changes))


@pytest.mark.rule("SHEET-1")
def test_a_character_has_its_values_and_one_class():
    table = Table(pg("ada", "tank", move=5, strength=3, toughness=5, wounds=7, melee_skill=4, save=2))
    values = table.values()
    numbers = (values.move, values.strength, values.toughness, values.wounds)
    assert [number.value for number in numbers] == [5, 3, 5, 7]
    assert (values.melee_skill.value, values.ballistic_skill.value, values.save.value) == (4, 3, 2)
    assert table.unit().class_ == "tank"


@pytest.mark.rule("SHEET-1", "SHEET-2")
@pytest.mark.parametrize(
    "sheet",
    [
        pg(ballistic_skill=9),
        pg(wounds=0),
        pg(class_="bard"),
        pg(weapons=[gun(ap=-1)]),
        pg(weapons=[gun(damage="D3-1")]),
        pg(weapons=[gun(), gun()]),
        pg(rules=["escorting"]),
    ],
)
def test_an_impossible_sheet_is_refused(sheet):
    with pytest.raises(Refusal):
        start(Setup((sheet,)))


@pytest.mark.rule("SHEET-2")
def test_a_weapon_has_range_damage_and_ap():
    table = Table(pg(weapons=[gun(range=18, damage=2, ap=1)])).shoot(dice=[3, 4, 4])
    assert table.values().weapons[0].range.value == 18
    assert table.wounds("e1") == 4


@pytest.mark.rule("SHEET-3")
def test_attacks_and_damage_may_be_dice():
    table = Table(pg(weapons=[gun(attacks="D3", damage="D3+1")]))
    table.shoot(dice=[2, 3, 2, 4, 1, 3])
    assert table.wounds("e1") == 2


@pytest.mark.rule("SHEET-3")
def test_a_weapon_may_have_its_own_strength_and_skill():
    attack = Table(pg(weapons=[gun(strength=8, skill=5)])).shoot().attack
    assert (attack.to_hit.need.value, attack.to_harm.wound.value) == (5, 2)


@pytest.mark.rule("SHEET-3")
def test_a_model_with_no_melee_weapon_fights_bare_handed():
    table = Table(pg(weapons=[gun()])).engage().fight(weapon="bare_hands", dice=[3, 4, 3])
    assert table.wounds("e1") == 5


@pytest.mark.rule("SHEET-4")
def test_an_enemy_has_no_class_and_may_be_several_models():
    table = Table(pg(models=3), enemies=[enemy(class_="tank", models=3, invulnerable=5, keywords=("Beast",))])
    assert (table.unit().models, table.unit("e1").models, table.unit("e1").class_) == (1, 3, "")
    assert (table.values("e1").invulnerable.value, table.values("e1").keywords) == (5, ("Beast",))


@pytest.mark.rule("SHEET-5")
def test_a_party_has_one_to_six_characters_and_classes_may_repeat():
    tanks = [pg(f"tank{n}", "tank") for n in range(7)]
    for party in ((), tuple(tanks)):
        with pytest.raises(Refusal, match="party_size"):
            start(Setup(party))
    assert Table(*tanks[:6]).refusal(Arrive(sheet=tanks[6], role=Role.CHARACTER)) == Code.PARTY_SIZE


@pytest.mark.rule("SHEET-6")
def test_changes_are_summed_before_any_limit():
    rows = [changing((Stat.SAVE, -3), (Stat.MOVE, -9), (Stat.MELEE_SKILL, 4)), "disgraced", "heroic"]
    values = view_sheet(pg(save=3, rules=rows))
    assert (values.save.value, values.move.value, values.melee_skill.value) == (2, 1, 7)
    assert values.save.base == 3
    assert [(m.rule, m.amount) for m in values.save.modifiers] == [
        ("effects", -3),
        ("disgraced", 1),
        ("limit", 1),
    ]


@pytest.mark.rule("SHEET-7")
def test_scars_and_prestige_apply_to_a_weapons_own_values():
    rules = [Attached("hardened", "strength"), Attached("battle_weary", "melee_skill")]
    [weapon] = view_sheet(pg(weapons=[blade(strength=7, skill=2)], rules=rules)).weapons
    assert (weapon.strength.value, weapon.skill.value) == (8, 3)


@pytest.mark.rule("SHEET-8")
def test_losing_a_bonus_to_wounds_never_kills():
    vigour = Card("Vigour", scope=Scope.UNIT, effects=(Change(Stat.WOUNDS, 4),), duration=Duration.BATTLE)
    table = Table(deck=[vigour]).do(PlayCard(0, "e1")).set_wounds("e1", 2).do(EndCard("card1"))
    assert table.wounds("e1") == 1
    assert not table.do(Attack("ada", "gun", "e1"), dice=[3, 4, 1]).unit("e1").alive
