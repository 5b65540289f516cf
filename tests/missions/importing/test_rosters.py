import pytest

from engine.data.stats import SHEET_STATS
from missions.importing.units import Model, Weapon
from tests.missions.importing.files import (
    ELEVENTH,
    ability,
    as_json,
    as_xml,
    blade,
    body,
    gear,
    guards,
    gun,
    profile,
    read,
    roster,
    selection,
    zipped,
)


def unit_of(unit, **more):
    (found,) = read(as_xml(roster(unit, **more))).units
    return found


def hero(*parts):
    return unit_of(selection("model", "Eroe", 1, *parts))


def losses(unit):
    return "\n".join(map(str, unit.losses))


@pytest.mark.parametrize("write", [as_xml, as_json, lambda tree: zipped(as_xml(tree))])
def test_every_format_gives_the_same_unit(write):
    (unit,) = read(write(roster(guards()))).units
    assert unit.models[0] == Model(
        "Guardia",
        4,
        **dict(zip(SHEET_STATS, (6, 4, 3, 1, 3, 4, 5), strict=False)),
        keywords=["Fanteria", "Presidio"],
        weapons=[
            Weapon("Fucile", "ranged", 24, "1", 3, 4, 1, "D3", ["rapid fire 1"]),
            Weapon("Daga", "melee", None, "2", 4, 3, 0, "1"),
        ],
    )
    corporal = unit.models[1]
    assert (corporal.name, corporal.wounds, corporal.weapons[0].count) == ("Caporale Niccolò", 2, 2)
    assert losses(unit) == "Abilities: Left out: Disciplina."


def test_forces_may_be_several_and_nested_and_a_unit_may_have_its_owners_name():
    first, second, third = ({"selections": [guards() | {"customName": name}]} for name in "ABC")
    tree = roster(forces=[first | {"forces": [second]}, third])
    assert [unit.name for unit in read(as_xml(tree)).units] == ["A", "B", "C"]


def test_the_eleventh_edition_has_its_own_spellings():
    values = profile("Unit", "Eroe", M='7"', T="4", Sv="3+", W="5", InSv="4+")
    (model,) = unit_of(selection("model", "Eroe", 1, values), game=ELEVENTH).models
    assert (model.save, model.invulnerable) == (3, 4)


@pytest.mark.parametrize(
    ("name", "text", "field", "value", "warned"),
    [
        ("M", "-", "move", 0, False),
        ("M", '20+"', "move", 20, True),
        ("M", '20"+', "move", 20, True),
        ("M", "10", "move", 10, False),
        ("M", "", "move", None, False),
        ("SV", "2", "save", 2, False),
        ("SV", "7+", "save", 7, False),
        ("InSv", "-", "invulnerable", None, False),
        ("InSv", "4+*", "invulnerable", None, True),
    ],
)
def test_spellings_of_a_models_values(name, text, field, value, warned):
    unit = hero(body(**{name: text}))
    assert (getattr(unit.models[0], field), bool(unit.losses)) == (value, warned)


@pytest.mark.parametrize(
    ("name", "text", "field", "value", "warned"),
    [
        ("BS", "N/A", "skill", None, False),
        ("BS", "n/a", "skill", None, False),
        ("BS", "4", "skill", 4, False),
        ("A", "2d6+2", "attacks", "2D6+2", False),
        ("S", "8+", "strength", 8, True),
        ("S", "2D6", "strength", 7, True),
        ("S", "D6+6", "strength", 9, True),
        ("S", "*", "strength", None, True),
        ("AP", "-", "ap", 0, False),
        ("AP", "2", "ap", 2, False),
        ("AP", "*", "ap", None, True),
        ("D", "*", "damage", None, True),
        ("Keywords", "-", "abilities", [], False),
        ("Keywords", "Twin Linked, Anti-FLY 2", "abilities", ["twin linked", "anti-fly 2"], False),
    ],
)
def test_spellings_of_a_weapons_values(name, text, field, value, warned):
    unit = hero(body(), gear(1, gun(**{name: text})))
    assert (getattr(unit.models[0].weapons[0], field), "Fucile · " in losses(unit)) == (value, warned)


@pytest.mark.parametrize(
    ("name", "text", "save"),
    [
        ("Invulnerable Save", "It has a **4+** ward.", 4),
        ("Invulnerable Save (5+)", "", 5),
        ("Invulnerable Save", "4+", 4),
        ("Invulnerable Save", "It has a 5+ ward against arrows.", None),
    ],
)
def test_an_invulnerable_save_is_read_from_prose_unless_it_has_a_condition(name, text, save):
    unit = hero(body(), ability(name, text))
    assert (unit.models[0].invulnerable, "condition" in losses(unit)) == (save, save is None)


def test_a_save_that_names_one_model_is_not_given_to_the_others():
    squad = guards()
    squad["profiles"].append(ability("Invulnerable Save", "Caporale Niccolò has a 4+ ward."))
    assert [model.invulnerable for model in unit_of(squad).models] == [None, 4]


def test_a_missing_profile_is_a_warning_and_the_rest_is_read():
    unit = hero(gear(1, blade()), selection("upgrade", "Archibugio", 1))
    assert (unit.models[0].toughness, unit.models[0].strength) == (None, 4)
    assert "Eroe · Profile" in losses(unit)
    assert "having no profile in the file: Archibugio" in losses(unit)


def test_modes_and_namesakes_are_weapons_of_their_own():
    modes = gear(1, gun("➤ Lancia - lunga"), gun("➤ Lancia - corta"), blade("Lancia"), gun("Lancia"))
    names = [weapon.name for weapon in hero(body(), modes).models[0].weapons]
    assert names == ["Lancia - lunga", "Lancia - corta", "Lancia", "Lancia"]


@pytest.mark.parametrize(("number", "armed"), [(1, [False, True]), (5, [True, True])])
def test_a_weapon_on_the_unit_goes_to_as_few_models_as_it_can(number, armed):
    squad = guards()
    squad["selections"].append(gear(number, gun("Mortaio")))
    unit = unit_of(squad)
    assert [model.weapons[-1].name == "Mortaio" for model in unit.models] == armed
    assert ("Mortaio" in losses(unit)) == (number == 1)


def test_a_unit_with_no_models_inside_is_one_model():
    (model,) = unit_of(selection("unit", "Torre", 1, body(), gear(1, gun()))).models
    assert (model.name, model.count, len(model.weapons)) == ("Torre", 1, 1)


def test_a_model_that_the_data_calls_an_upgrade_is_a_model():
    squad = guards()
    squad["selections"].append(selection("upgrade", "Mastino", 2, body(T="5"), gear(2, blade())))
    assert [(model.count, model.toughness) for model in unit_of(squad).models] == [(4, 3), (1, 3), (2, 5)]


def test_among_several_profiles_on_the_unit_the_name_decides():
    models = (selection("model", name, 1) for name in ("Fante con picca", "Alfiere"))
    unit = unit_of(selection("unit", "Picchieri", 1, body("Alfiere", W="3"), body("Fante"), *models))
    assert [model.wounds for model in unit.models] == [1, 3]
