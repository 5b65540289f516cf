import pytest

from engine.data.stats import SHEET_STATS
from missions.importing.units import Model, Reminder, Weapon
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
    offers,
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
        abilities=[Reminder("Disciplina", "Non arretrano.")],
    )
    corporal = unit.models[1]
    assert (corporal.name, corporal.wounds, corporal.weapons[0].count) == ("Caporale Niccolò", 2, 2)
    assert not unit.losses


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
    (weapon,) = unit.models[0].weapons
    assert getattr(weapon, field) == value
    assert ("Fucile · " in losses(unit) or weapon.unread.get(field) == text) == warned


@pytest.mark.parametrize(
    ("name", "text", "save"),
    [
        ("Invulnerable Save", "It has a **4+** ward.", 4),
        ("Invulnerable Save (5+)", "", 5),
        ("Invulnerable Save", "4+", 4),
        ("Invulnerable Save", "It has a 5+ ward against arrows.", None),
        ("Amuleto", "The bearer has a 4+ invulnerable save.", 4),
        ("Amuleto", "This model has an invulnerable save of 5+. In addition, it floats.", 5),
        ("Amuleto", "It has a 5+ invulnerable save, and each time it is hit, it rings.", 5),
        ("Amuleto", "It has a Wounds characteristic of 4 and a 5+ invulnerable save.", 5),
        ("Amuleto", "It has a 2+ invulnerable save. You cannot re-roll it.", 2),
        ("Amuleto", "Il portatore ha un tiro salvezza invulnerabile di 4+.", 4),
        ("Invulnerable Save (Eroe)", "4+", 4),
        ("Invulnerable Save (Arrows)", "4+", None),
        ("Invulnerable Save 4+", "At dusk.", None),
        ("Invulnerable Save", "At dusk, it has a 4+ ward.", None),
        ("Amuleto", "El portador tiene una salvación invulnerable de 4+.", 4),
        ("Amuleto", "El portador tiene una salvación invulnerable de 4+ contra flechas.", None),
        ("Amuleto", "Once a day it may glow. It has a 2+ invulnerable save.", None),
        ("Amuleto", "While it sings, this model has a 4+ invulnerable save.", None),
    ],
)
def test_an_invulnerable_save_is_read_from_prose_unless_it_has_a_condition(name, text, save):
    unit = hero(body(), ability(name, text))
    assert (unit.models[0].invulnerable, "condition" in losses(unit)) == (save, save is None)


@pytest.mark.parametrize("save", ["a 4+ invulnerable save", "the Feel No Pain 4+ ability"])
@pytest.mark.parametrize(
    "wording",
    [
        "At dusk, this model has {}.",
        "For the first hour this model has {}.",
        "The bearer has {} in a turn in which it swam.",
        "This model has {} as long as it floats.",
        "This model has {}. It is no good under water.",
        "This model has {}. In addition, that ability fails under water.",
        "This model has {} and uses it on Sundays.",
        "A wet model has {}.",
    ],
)
def test_any_wording_that_is_not_plain_stays_a_reminder(wording, save):
    unit = hero(body(), ability("Amuleto", wording.format(save)))
    (model,) = unit.models
    assert (model.invulnerable, model.ignore_wounds) == (None, None)
    assert model.abilities == [Reminder("Amuleto", wording.format(save))]
    assert "condition" in losses(unit)


def test_wargear_with_no_profile_names_its_model():
    squad = guards()
    squad["selections"][1]["selections"].append(selection("upgrade", "Fucile", 1))
    assert "Caporale Niccolò · Weapons and wargear: Left out" in losses(unit_of(squad))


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
    weapons = hero(body(), modes).models[0].weapons
    assert [weapon.name for weapon in weapons] == ["Lancia - lunga", "Lancia - corta", "Lancia", "Lancia"]
    assert [weapon.mode_of for weapon in weapons] == ["Lancia", "Lancia", "", ""]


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


@pytest.mark.parametrize("number", range(1, 12))
def test_a_weapon_on_the_unit_comes_in_as_many_times_as_the_file_says(number):
    squad = guards()
    squad["selections"].append(gear(number, gun("Mortaio")))
    models = unit_of(squad).models
    assert (
        sum(m.total_of(weapon) for m in models for weapon in m.weapons if weapon.name == "Mortaio") == number
    )


def test_ignoring_wounds_is_found_in_a_rules_name_or_in_any_ability():
    rule = {"name": "Feel No Pain 5+", "description": "When it would lose a wound, it keeps it on x+."}
    (model,) = unit_of(selection("model", "Eroe", 1, body(), rules=[rule])).models
    assert (model.ignore_wounds, model.abilities) == (5, [])
    squad = guards()
    kit = ability("Bende", "Models in the bearer’s unit have the Feel No Pain 6+ ability.")
    squad["selections"][1]["selections"].append(gear(1, kit))
    assert [model.ignore_wounds for model in unit_of(squad).models] == [6, 6]


def test_the_rule_beside_a_conditional_ability_gives_no_value():
    chant = ability("Canto", "While it sings, this model has the Feel No Pain 5+ ability.")
    (model,) = unit_of(
        selection("model", "Eroe", 1, body(), chant, rules=[{"name": "Feel No Pain 5+"}])
    ).models
    assert (model.ignore_wounds, [each.name for each in model.abilities]) == (None, ["Canto"])


@pytest.mark.parametrize(("shields", "save"), [(1, None), (4, 4)])
def test_a_shield_saves_a_kind_only_if_each_model_has_one(shields, save):
    squad = guards()
    shield = ability("Scudo", "The bearer has a 4+ invulnerable save.")
    squad["selections"][0]["selections"].append(gear(shields, shield))
    guard, corporal = unit_of(squad).models
    assert (guard.invulnerable, corporal.invulnerable) == (save, None)
    assert ("Scudo" in [each.name for each in guard.abilities]) == (save is None)


def test_an_ability_that_does_more_than_save_stays_as_a_reminder():
    (model,) = hero(
        body(), ability("Manto", "The bearer has a 5+ invulnerable save and the Swimmer keyword.")
    ).models
    assert [each.name for each in model.abilities] == ["Manto"]
    assert model.invulnerable == 5


def test_the_owners_names_and_notes_are_kept_and_change_no_value():
    notes = "The bearer has a 2+ invulnerable save."
    rifle = gear(1, gun()) | {"customName": "Bettina"}
    tree = roster(selection("model", "Eroe", 1, body(), rifle, customName="Nino", customNotes=notes))
    as_an_element = as_xml(tree).replace(
        f' customNotes="{notes}">'.encode(), f"><customNotes>{notes}</customNotes>".encode()
    )
    assert b"<customNotes>" in as_an_element
    for data in (as_json(tree), as_an_element):
        (model,) = read(data).units[0].models
        assert (model.name, model.weapons[0].name, model.invulnerable) == ("Nino", "Bettina", None)
        assert model.abilities == [Reminder("Notes", notes)]


def test_a_weapon_that_the_data_calls_a_model_is_a_weapon():
    (model,) = hero(body(), selection("model", "Fucile", 2, gun())).models
    assert (model.name, model.count, model.weapons[0].count) == ("Eroe", 1, 2)


def test_an_upgrade_with_the_name_of_the_units_profile_is_its_model():
    inside = selection("upgrade", "Guardia", 5, gear(5, gun()))
    (model,) = unit_of(selection("upgrade", "Guardie", 1, body(), inside)).models
    assert (model.count, model.toughness, model.weapons[0].count) == (5, 3, 1)


def test_configuration_is_no_unit_whatever_it_is_called():
    setting = selection("unit", "Dimensione", 1, categories=[{"name": "Configuration"}])
    assert [unit.name for unit in read(as_json(roster(setting, guards()))).units] == ["Guardie"]


def test_a_profile_of_an_armys_own_type_is_a_weapon_if_it_has_a_weapons_values():
    (model,) = hero(body(), gear(1, gun("Folgore") | {"typeName": "Prodigi"})).models
    assert ([weapon.range for weapon in model.weapons], model.abilities) == ([24], [])


def test_translated_keywords_are_those_that_the_rules_know():
    rifle = gear(1, gun(Keywords="Fuego rápido 2, Anti-Vehículo 3+, Pesada, Ruidosa"))
    tank = selection("model", "Carro", 1, body(), rifle, categories=[{"name": "Vehículo"}])
    (model,) = unit_of(tank).models
    assert model.weapons[0].abilities == ["rapid fire 2", "anti-vehicle 3+", "heavy", "ruidosa"]
    assert model.fires_everything


def squad_of(*kinds):
    return as_json(roster(selection("unit", "Guardie", 1, body(), *kinds)))


def armed(name, count, *weapons, **more):
    return selection("model", name, count, *(gear(count, weapon) for weapon in weapons), **more)


def test_models_of_the_same_values_are_one_sheet_with_counted_weapons():
    data = squad_of(armed("Artigliere", 1, gun("Mortaio"), blade()), armed("Guardia", 4, gun(), blade()))
    (sheet,) = (offer.sheet for offer in offers(data))
    assert (sheet.name, sheet.models, sheet.fires_everything) == ("Guardie", 5, False)
    assert [(weapon.name, weapon.count) for weapon in sheet.weapons] == [
        ("Fucile", 4),
        ("Daga", 0),
        ("Mortaio", 1),
    ]


@pytest.mark.parametrize(
    "other",
    [
        armed("Veterano", 17, gun()),
        armed("Armiere", 1, *(gun(f"Canna {n}") for n in range(8))),
        armed("Guardia", 1, gun(), customName="Nino"),
    ],
    ids=["too many models", "too many weapons", "named by its owner"],
)
def test_some_models_stay_apart_from_their_squad(other):
    found = offers(squad_of(armed("Guardia", 4, gun()), other))
    assert [offer.model.count for offer in found] == [4, other["number"]]


def test_units_that_differ_only_in_order_are_offered_once():
    first, second = (armed("Eroe", 1, *weapons) for weapons in ((gun(), blade()), (blade(), gun())))
    assert len(offers(as_json(roster(first | {"profiles": [body()]}, second | {"profiles": [body()]})))) == 1


def test_reminders_are_fitted_to_a_sheet_and_what_is_lost_is_said():
    many = (ability(f"Dono {n}", "bla " * 200) for n in range(9))
    (offer,) = offers(as_json(roster(selection("model", "Eroe", 1, body(), gear(1, blade()), *many))))
    assert [len(each.text) for each in offer.sheet.abilities] == [400] * 8
    assert [loss.why[:39] for loss in offer.losses] == [
        "Left out, for lack of room: Dono 8.",
        "The text is cut to 400 characters: Dono",
    ]
