from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.utils import translation
from PIL import Image

from characters.forms import SheetEditor
from characters.models import Character
from characters.services.awards import grant
from characters.services.sheets import portrait_of
from characters.starter import create_party
from engine.core.hooks import Family, of_family
from engine.data.attached import Attached
from tests.stratagems.library import AWKWARD, fields_of, rows


def page(editor):
    return render_to_string("characters/_sheet_form.html", {"editor": editor})


def opened(character):
    return fields_of(page(SheetEditor(None, None, character)))


def send(character, fields, files=None):
    editor = SheetEditor(fields, files, Character.objects.filter(pk=character.pk).first() or character)
    return editor, editor.is_valid() and editor.save()


@pytest.mark.rule("SHEET-1", "SHEET-3")
def test_a_new_sheet_needs_little_more_than_names(owner):
    new = Character(owner=owner)
    gun = {"name": "Gun", "range": "12”", "abilities": "pistola, Rapid Fire 2,, smells of onions"}

    _, saved = send(new, opened(new) | {"name": AWKWARD} | rows("weapons", gun, {"name": ""}))

    sheet = saved.to_engine("pg")
    [weapon] = sheet.weapons
    assert (sheet.name, weapon.key, weapon.range, str(weapon.attacks)) == (AWKWARD, "w1", 12, "1")
    assert weapon.rules == (
        Attached("pistol"),
        Attached("rapid_fire", amount=2),
        Attached("note", label="smells of onions"),
    )


def test_an_invalid_sheet_keeps_what_was_typed(party):
    typed = {"melee_skill": "9+", "wounds": "0", "weapons-1-damage": "d", "name": AWKWARD}

    editor, saved = send(party[0], opened(party[0]) | typed)

    assert not saved
    assert typed.items() <= fields_of(page(editor)).items()
    assert page(editor).count('aria-invalid="true"') == 3


def test_saving_untouched_sheets_changes_nothing(party):
    for character in party:
        _, saved = send(character, opened(character))

        assert saved.to_engine("pg") == character.to_engine("pg")
        assert not saved.history.exists()


def test_weapons_keep_their_keys_and_the_edit_goes_into_the_history(party):
    changes = {"wounds": "9", "weapons-0-DELETE": "on", "weapons-2-name": "Knife", "weapons-TOTAL_FORMS": "3"}

    _, saved = send(party[0], opened(party[0]) | changes)

    assert [(w.key, w.name) for w in saved.weapons.all()] == [("w2", "Hydraulic maul"), ("w3", "Knife")]
    assert str(saved.history.get()) == "Sheet edited: Wounds 8 → 9; added Knife; removed Clearing flamer"


def test_a_stale_form_never_overwrites_a_newer_sheet(party):
    old = opened(party[0])
    send(party[0], old | {"wounds": "9"})

    editor, saved = send(party[0], old | {"wounds": "2", "weapons-0-DELETE": "on"})

    assert not saved
    assert "changed somewhere else" in page(editor)
    assert (Character.objects.get(pk=party[0].pk).wounds, party[0].weapons.count()) == (9, 2)


def test_a_weapon_that_carries_a_modification_is_not_removed(party, row):
    before = opened(party[0])
    grant(party[0], row("mastery"), source="a", weapon=party[0].weapons.first())

    editor, saved = send(party[0], before | {"wounds": "9", "weapons-0-DELETE": "on"})

    assert not saved
    assert "Hand that to another weapon" in page(editor)
    assert Character.objects.get(pk=party[0].pk).wounds == 8
    assert send(party[0], fields_of(page(editor)))[1].weapons.count() == 2


def test_a_portrait_is_added_kept_and_removed(party):
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")

    _, saved = send(party[0], opened(party[0]), {"portrait": SimpleUploadedFile("me.png", png.getvalue())})
    _, saved = send(saved, opened(saved))
    assert portrait_of(saved).startswith(b"\xff\xd8")
    assert saved.portrait_tag

    _, saved = send(saved, opened(saved) | {"remove_portrait": "on"})
    assert (portrait_of(saved), saved.portrait_tag) == (None, "")


def test_the_starter_party_plays_the_same_in_both_languages(owner):
    def abilities(language):
        with translation.override(language):
            party = create_party(owner)
        assert [character.class_id for character in party] == [
            one for one in of_family(Family.CLASS) if one != "own_class"
        ]
        return [held for one in party for weapon in one.to_engine("pg").weapons for held in weapon.rules]

    assert abilities("it") == abilities("en")
    assert "note" not in {held.rule for held in abilities("it")}
