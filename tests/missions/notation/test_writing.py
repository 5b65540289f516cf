import random

import pytest
from django.utils import translation
from msgspec.structs import replace

from characters.models import Character, Weapon
from characters.services.sheets import save_character
from characters.starter import create_party
from engine.data.abilities import OWN_CLASS, Ability, Activation
from engine.data.dice import Dice
from engine.data.effects import Forbid, Heal
from engine.data.stats import BOUNDS, SHEET_VALUES, Activity
from missions.models import EnemyProfile, EnemyWeapon
from missions.notation.reading import read_sheets
from missions.notation.writing import copy_of
from rulebook.abilities import describe_ability
from rulebook.forms.ability_presets import ready_made_abilities
from tests.missions.notation.test_reading import sheet_of
from tests.stratagems.library import AWKWARD

pytestmark = pytest.mark.rule("ABIL-10")

NAMES = (
    *("Guardia", "Lama lunga", "Niccolò D’Alò", AWKWARD, "Unità 731", "M16", "3/4", "x5", "2 mani", "A2"),
    *("Mortaio - vicino", "Mortaio - lontano", "«Saldo»", "Nota: sì", "*Eco*", "- uno", "Armi", "Mischia"),
    *("classe Tank", "Medico", "🩸3", "no", "Guard (2)", "a\\b", "Ondata 2", "spara con tutto"),
)
TEXTS = ("", "Non ripiega mai.", '12", 💥D3', "4++", "Uno: due, tre; «quattro»", "+1 AP", '6" 3/4 2 4+ 3+ 4+')
ABILITIES = (
    "rapid fire 1",
    "pesante",
    "anti-monster/vehicle 3+",
    "sustained hits D3",
    "+1 AP sui muri",
    "24",
)
DICE = ("1", "2", "3", "12", "D3", "D6", "2D6", "D6+2", "D8")


def some(rng, among, most):
    return rng.sample(among, rng.randint(0, most))


def random_weapon(rng, kind, number, **more):
    return kind(
        number=number,
        name=rng.choice(NAMES),
        range=rng.choice([0, 0, 1, 24, 240]),
        attacks=rng.choice(DICE),
        damage=rng.choice(DICE),
        ap=rng.randint(0, 6),
        strength=rng.choice([None, 1, 14]),
        skill=rng.choice([None, 2, 6]),
        abilities=", ".join(some(rng, ABILITIES, 2)),
        mode_of=rng.choice(["", "", "Mortaio", "A2"]),
        **more,
    )


def random_columns(rng, owner):
    return {
        "owner": owner,
        "name": rng.choice(NAMES),
        "keywords": ", ".join(some(rng, NAMES, 2)),
        "abilities": [Ability(name, rng.choice(TEXTS)) for name in some(rng, NAMES, 3)],
        **{value.column: rng.randint(*BOUNDS[value.stat]) for value in SHEET_VALUES},
    }


def random_enemy(rng, owner):
    size = rng.choice([1, 5, 20])
    enemy = EnemyProfile(**random_columns(rng, owner), unit_size=size, fires_everything=rng.random() < 0.3)
    enemy.save()
    count = rng.choice([0, 2, 4])
    for number in range(1, rng.randint(1, 5)):
        random_weapon(rng, EnemyWeapon, number, profile=enemy, count=count).save()
    return enemy


def random_character(rng, owner):
    character = Character(**random_columns(rng, owner), class_id=rng.choice(["tank", "medic", OWN_CLASS]))
    if character.class_id == OWN_CLASS:
        character.class_name = rng.choice(NAMES)
        character.abilities = [*character.abilities, Ability("Presagio", rng.choice(TEXTS), of_class=True)]
    return save_character(character, [random_weapon(rng, Weapon, n) for n in range(1, rng.randint(1, 5))])


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("make", [random_enemy, random_character])
def test_any_sheet_reads_back_the_same(owner, make, language):
    for seed in range(40):
        stored = make(random.Random(f"{language}{seed}"), owner)
        with translation.override(language):
            copy = copy_of([stored])
        assert copy.in_words == []
        assert sheet_of(copy.parts[0], make is random_character) == stored.to_engine("offer"), copy.parts[0]
        stored.delete()


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_starter_party_keeps_its_values_and_weapons(owner, language):
    with translation.override(language):
        for character in create_party(owner):
            stored, read = character.to_engine("offer"), sheet_of(copy_of([character]).parts[0], True)
            assert (read.name, read.class_, read.stats) == (stored.name, stored.class_, stored.stats)
            assert read.weapons == tuple(replace(weapon, traits=()) for weapon in stored.weapons)


def test_effects_are_told_in_words_and_come_back_as_a_reminder(things):
    mending = Ability("Mend", "She hums.", Activation.ACTION, effects=(Heal(Dice(1, 3)),))
    things.profile.abilities = [mending, Ability("Slow", "It never runs.")]
    copy = copy_of([things.profile])
    assert "Mend" in copy.in_words
    assert "Slow" not in copy.in_words
    told = " · ".join(["She hums.", *describe_ability(mending)])
    assert sheet_of(copy.parts[0]).abilities[:2] == (Ability("Mend", told), Ability("Slow", "It never runs."))


@pytest.mark.parametrize(("writer", "reader"), [("en", "it"), ("it", "en")])
@pytest.mark.parametrize("name", ["", "Mk 4+: {}"])
def test_ready_made_abilities_come_back_working_under_any_name(things, writer, reader, name):
    with translation.override(writer):
        held = tuple(replace(one, name=name.format(one.name) or one.name) for one in ready_made_abilities())
        things.profile.abilities = held
        copy = copy_of([things.profile])
    assert not {one.name for one in held} & set(copy.in_words)
    with translation.override(reader):
        assert sheet_of(copy.parts[0]).abilities[: len(held)] == held


@pytest.mark.parametrize(("writer", "reader"), [("en", "it"), ("it", "en")])
def test_an_immobile_sheet_comes_back_immobile(things, writer, reader):
    with translation.override(writer):
        turret = sheet_of('Turret 0" 3/6 🩸5 🗡️6+ 🎯4+ 🛡️3+')
        things.profile.move, things.profile.abilities = turret.stats.move, turret.abilities
        copy = copy_of([things.profile])
    with translation.override(reader):
        again = sheet_of(copy.parts[0])
    assert again.abilities[-1].effects == (Forbid(Activity.MOVE),)
    assert "Immobile" not in copy.in_words


def test_a_reminder_that_looks_like_a_ready_made_ability_stays_one(things):
    regeneration = next(one for one in ready_made_abilities() if one.name == "Regeneration")
    held = (Ability("Fights first"), Ability("Regeneration", " · ".join(describe_ability(regeneration))))
    things.profile.abilities = held
    assert sheet_of(copy_of([things.profile]).parts[0]).abilities[:2] == held


def test_a_ready_made_ability_that_was_changed_comes_back_as_a_reminder(things):
    things.profile.abilities = [replace(next(ready_made_abilities()), range=12)]
    copy = copy_of([things.profile])
    assert (copy.in_words[0], sheet_of(copy.parts[0]).abilities[0].effects) == ("Psychic bolt", ())


@pytest.mark.parametrize(("sheets", "reminders"), [(20, 8), (51, 0)])
def test_what_is_too_much_for_one_paste_is_copied_in_parts(things, sheets, reminders):
    things.profile.abilities = [Ability(f"Tale {n}", "la " * 130) for n in range(reminders)]
    parts = copy_of([things.profile] * sheets).parts
    assert (len(parts), sum(len(read_sheets(part).sheets) for part in parts)) == (2, sheets)
