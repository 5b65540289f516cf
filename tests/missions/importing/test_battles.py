"""The small rosters, from the file to the library and into a battle."""

import pytest

from engine.core.values import barred
from engine.data.commands import Attack
from engine.data.prompts import Purpose
from engine.data.stats import Activity
from missions.importing.services import import_profiles
from tests.engine.table import Table, gun, pg
from tests.missions.importing.files import SHEET, offers, small_roster


@pytest.fixture
def imported(owner):
    def sheets(name):
        return [profile.to_engine("foe") for profile in import_profiles(owner, offers(small_roster(name)))]

    return sheets


def against(sheet, *keywords):
    """It is the enemy's turn, and it has a PG with these keywords to attack."""
    return Table(pg(keywords=keywords, wounds=99), enemies=[sheet], initiative=[1, 6])


def attack(sheet, name):
    (weapon,) = (weapon for weapon in sheet.weapons if weapon.name == name)
    return Attack("e1", weapon.key, "ada")


def test_a_walker_with_four_guns_shoots_them_all(imported):
    (walker,) = imported("four-guns")
    assert against(walker).do(attack(walker, "Repeater")).prompt.count == 8


def test_five_guards_shoot_five_carbines_and_one_rocket_tube(imported):
    (guards,) = imported("one-launcher")
    assert [(weapon.name, weapon.count) for weapon in guards.weapons] == [("Carbine", 0), ("Rocket tube", 1)]
    table = against(guards).do(attack(guards, "Carbine"))
    assert table.prompt.count == 5
    assert (table.miss().prompt.strike.weapon, table.prompt.count) == (guards.weapons[1].key, 1)


def test_a_shield_gives_its_invulnerable_save(imported):
    (warden,) = imported("shield")
    table = Table(pg(weapons=[gun(ap=4)]), enemies=[warden]).shoot(dice=[6, 6, 4])
    assert (warden.stats.invulnerable, table.wounds("e1")) == (4, 4)


def test_a_hero_that_the_data_calls_an_upgrade_is_a_unit(imported):
    provost, _clerk = imported("upgrade-hero")
    assert (provost.stats.toughness, provost.stats.wounds, provost.weapons[0].name) == (4, 5, "Cinder rod")


def test_the_owners_names_do_not_choose_a_profile(imported):
    found = [
        (one.name, one.models, one.stats.toughness, one.stats.wounds) for one in imported("custom-names")
    ]
    assert found == [("Old Pepper", 1, 5, 3), ("The Bridge Rats", 4, 4, 1)]


def test_spanish_reads_like_english(imported):
    (sheet,) = imported("spanish")
    stats, (weapon,) = sheet.stats, sheet.weapons
    assert (stats.move, stats.toughness, stats.wounds, stats.save) == (8, 9, 12, 3)
    assert (weapon.range, weapon.skill, weapon.strength, weapon.ap) == (24, 3, 7, 1)
    assert (str(weapon.attacks), str(weapon.damage)) == ("3", "2")


def test_of_two_abilities_of_a_kind_the_better_counts(imported):
    (gunner,) = imported("doubled-ability")
    table = against(gunner).do(attack(gunner, "Coil gun"), dice=[6], once=True)
    assert (table.prompt.purpose, table.prompt.count) == (Purpose.WOUND, 3)


def test_every_keyword_of_the_eleventh_edition_is_a_rule(imported):
    (reeve,) = imported("eleventh-keywords")
    assert [[held.rule for held in weapon.rules] for weapon in reeve.weapons] == [
        *(["anti"], ["pistol"], ["blast"], ["cleave"], ["lethal_hits"]),
        ["sustained_hits", "rapid_fire"],
    ]
    assert against(reeve).engage().do(attack(reeve, "Reed popper")).prompt.count == 2


@pytest.mark.parametrize(("keyword", "wounded"), [("vehicle", True), ("mostro", True), ("infantry", False)])
def test_the_eel_spear_wounds_a_vehicle_or_a_monster_on_a_three(imported, keyword, wounded):
    (reeve,) = imported("eleventh-keywords")
    table = against(reeve, keyword).engage().do(attack(reeve, "Eel spear"), dice=[3, 1, 1], once=True)
    table.do(dice=[3], once=True)
    assert (getattr(table.prompt, "purpose", None) == Purpose.SAVE) == wounded


def test_a_hunters_mode_is_only_for_its_prey(imported):
    (breaker,) = imported("hunter-mode")
    hunter, standard = (attack(breaker, f"Pile maul - {mode}") for mode in ("Hunter", "Standard"))
    assert against(breaker, "infantry").engage().refusal(hunter)
    assert against(breaker, "infantry").engage().do(standard).prompt.count == 3
    assert against(breaker, "vehicle").engage().do(hunter).prompt.count == 3


@pytest.mark.parametrize(("move", "moves"), [("-", False), ("0", False), ("1", True)])
def test_a_unit_with_no_movement_is_immobile(owner, move, moves):
    (offer,) = offers(SHEET.replace("Orco,,5", f"Orco,,{move}"))[1:]
    (profile,) = import_profiles(owner, [offer])
    battle = against(profile.to_engine("foe")).battle
    free = [not barred(battle, battle.units["e1"], each) for each in (Activity.MOVE, Activity.CHARGE)]
    assert (free, any("Immobile" in loss.why for loss in offer.losses)) == ([moves, moves], not moves)
