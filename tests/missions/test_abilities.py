"""Abilities, counts and modes in the enemy editor, whose parts every sheet's editor shares."""

import json

import pytest
from django.urls import reverse
from django.utils.html import escape

from common.refusals import Refused
from engine.core.armament import identity
from engine.data.abilities import MOST_ABILITIES
from missions.models import EnemyProfile
from missions.packs.services import export_pack, import_pack
from rulebook.forms.ability_presets import presets
from tests.characters.gifted import ABILITIES, BOLT_IN_WORDS, SQUAD, TEXT, ability, assert_squad, make_squad
from tests.stratagems.library import fields_of, rows, submit

NEW = "/enemies/new/"
HEAL = {"type": "heal", "dice": "1", "test": "0"}
FASTER = {"type": "change", "stat": "move", "how": "better", "amount": "2"}


def editor_of(profile):
    return reverse("missions:edit_profile", args=[profile.pk])


def saved(name="Dock guards"):
    return EnemyProfile.objects.get(name=name).to_engine("")


def write(master, *abilities, **answers):
    return submit(master, NEW, {"name": "Dock guards"} | rows("abilities", *abilities) | answers)


@pytest.mark.rule("ABIL-1", "ABIL-4", "ABIL-5", "ABIL-7")
def test_an_enemy_is_stored_as_it_was_written_and_its_editor_keeps_it_so(master):
    profile = make_squad(master)
    assert_squad(saved())

    assert submit(master, editor_of(profile)).status_code == 302

    assert_squad(saved())


def test_the_library_says_what_each_does_and_keeps_text_as_text(master):
    make_squad(master)
    page = master.get(reverse("missions:profiles")).text
    for words in (BOLT_IN_WORDS, TEXT, "1×", "Mode of Rocket tube", "Fires everything"):
        assert escape(words) in page
    assert "<b>" not in page


def test_a_copy_has_it_all(master):
    master.post(reverse("missions:copy_profile", args=[make_squad(master).pk]))
    assert_squad(EnemyProfile.objects.exclude(name="Dock guards").get().to_engine(""))


def test_abilities_and_their_effects_can_be_removed(master):
    removed = {"abilities-0-DELETE": "on", "abilities-0-effects-0-dice": "lots"}
    submit(master, editor_of(make_squad(master)), removed | {"abilities-1-effects-0-DELETE": "on"})
    banner, *others = saved().abilities
    assert (banner.effects, tuple(others)) == (ABILITIES[1].effects[1:], ABILITIES[2:])


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("wounds", "0"),
        ("ignore_wounds", "1+"),
        ("weapons-1-count", "999"),
        ("abilities-0-name", ""),
        ("abilities-0-test_need", "13"),
        ("abilities-0-uses", "10"),
        ("abilities-0-effects-0-dice", "lots"),
        ("abilities-1-radius", ""),
        ("abilities-1-keyword", ""),
        ("abilities-2-reach", "foes"),
    ],
)
def test_a_mistake_is_marked_at_its_field_and_mending_it_is_enough(master, field, wrong):
    typed = SQUAD | {field: wrong}

    page = submit(master, NEW, typed).text

    assert not EnemyProfile.objects.exists()
    assert (f'id="id_{field}_error"' in page, page.count('aria-invalid="true"')) == (True, 1)
    back = {name: "on" if value == ["on"] else value for name, value in fields_of(page).items()}
    assert {name: back.get(name) for name in typed} == typed
    assert master.post(NEW, back | {field: SQUAD.get(field, "3")}).status_code == 302
    assert_squad(saved())


@pytest.mark.rule("ABIL-4")
def test_a_sheet_has_eight_abilities_at_most_and_removed_ones_do_not_count(master):
    nine = [ability(name=f"Gift {n}") for n in range(MOST_ABILITIES + 1)]
    assert "room for 8 abilities at most" in write(master, *nine).text
    write(master, *nine, **{"abilities-0-DELETE": "on"})
    assert [one.name for one in saved().abilities] == [f"Gift {n}" for n in range(1, 9)]


def test_a_row_that_was_added_and_left_blank_is_dropped(master):
    write(master, ability(), ability(name="Slow"))
    assert [one.name for one in saved().abilities] == ["Slow"]


def test_an_effect_is_not_dropped_for_want_of_a_name(master):
    assert 'id="id_abilities-0-name_error"' in write(master, ability(HEAL)).text


def test_answers_that_the_page_had_hidden_are_not_stored(master):
    hidden = {"range": "far", "radius": 6, "test_dice": 2, "test_need": 99, "uses": 3, "keyword": "x"}
    write(master, ability(HEAL, name="Mend", **hidden), ability(HEAL, name="Mend"))
    first, second = saved().abilities
    assert first == second


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (ability(HEAL, name="Mend", condition="unhurt"), "would do nothing on this condition"),
        (ability(FASTER, FASTER, name="Rush"), "overlap"),
        (ability({"type": "reinforce", "count": "1"}, name="Call"), "Select a valid choice"),
    ],
)
def test_effects_that_could_not_work_are_refused(master, row, words):
    assert words in write(master, row).text
    assert not EnemyProfile.objects.exists()


def test_every_preset_can_be_saved_as_it_comes(master):
    def row(answers):
        given = {name: "" if value is None else value for name, value in answers.items()}
        return ability(*given.pop("effects"), **given)

    write(master, *(row(json.loads(preset.answers)) for preset in presets()))
    assert [one.name for one in saved().abilities if one.effects] == [preset.name for preset in presets()]


@pytest.mark.rule("ABIL-3")
@pytest.mark.parametrize(
    ("first", "second"),
    [({"count": "1"}, {}), ({}, {"count": "1"}), ({"mode_of": "plasma GUN"}, {"count": "1"})],
)
def test_a_mode_joins_the_weapon_that_it_names_and_shares_its_count(master, first, second):
    guns = [
        {"name": "Plasma gun"} | first,
        {"name": "Overcharged", "mode_of": "Plasma gun"} | second,
        {"name": "Pistol"},
    ]
    write(master, **rows("weapons", *(gun | {"range": "24"} for gun in guns)))
    plain, overcharged, pistol = map(identity, saved().weapons)
    assert plain == overcharged != pistol
    assert [weapon.count for weapon in saved().weapons] == [1, 1, 0]


@pytest.mark.rule("ABIL-8")
def test_a_keyword_that_no_unit_has_is_named_on_saving(master):
    gun = {"name": "Lance", "abilities": "anti-veicoli/dragon 3+, lethal hits: wyrm"}
    aura = ability(FASTER, name="Call", condition="keyword", keyword="ghost")
    page = master.get(write(master, aura, keywords="Vehicle", **rows("weapons", gun)).url).text
    named = [
        word for word in ("veicoli", "dragon", "wyrm", "ghost") if f"“{word}”, so it matches nobody" in page
    ]
    assert named == ["dragon", "wyrm", "ghost"]


@pytest.mark.rule("ABIL-8")
def test_so_is_one_in_a_goal(master):
    def warned(keyword):
        goal = {"name": keyword, "goal_kind": "kill", "goal_quarry": "keyword", "goal_keyword": keyword}
        return "matches nobody" in master.get(submit(master, "/secondaries/new/", goal).url).text

    make_squad(master)
    assert [warned("Fanteria"), warned("dragon")] == [False, True]


@pytest.fixture
def pack(master, things):
    things.mission.waves.filter(pk=things.mission.waves.first().pk).update(profile=make_squad(master))
    return export_pack([things.mission])


def test_a_pack_carries_it_all(pack):
    assert b"Mindfire" in pack
    [mission] = import_pack(None, pack).added
    assert_squad(mission.waves.first().profile.to_engine(""))
    assert export_pack([mission]) == pack


@pytest.mark.parametrize(("old", "new"), [(b"Sidestep", b"Duck"), (b"Rocket tube", b"Mortar")])
def test_an_enemy_that_differs_only_in_these_is_not_taken_for_ones_own(owner, pack, old, new):
    import_pack(owner, pack.replace(old, new))
    assert_squad(saved())
    assert EnemyProfile.objects.filter(name="Dock guards (2)").exists()


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ([{"name": "x" * 61}], "Dock guards"),
        ([{"name": "x"}] * 9, "Dock guards"),
        ([{"name": "x", "of_class": True}], "class’s ability"),
        ([{"name": "x", "reach": "friends"}], "how far the area reaches"),
    ],
)
def test_a_pack_with_an_ability_that_no_editor_would_save_is_refused(pack, wrong, words):
    whole = json.loads(pack)
    next(one for one in whole["missions"][0]["profiles"] if one["name"] == "Dock guards")["abilities"] = wrong
    with pytest.raises(Refused, match=words):
        import_pack(None, json.dumps(whole).encode())
