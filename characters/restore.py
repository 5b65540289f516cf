"""From an archive's records back to tables and characters."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, TypeVar

import msgspec
from django import forms
from django.utils.translation import gettext as _
from msgspec.structs import astuple, replace

from accounts.models import User
from characters.archive import (
    AwardRecord,
    CharacterRecord,
    LineRecord,
    RowRecord,
    TableRecord,
    WeaponRecord,
    table_record,
)
from characters.fields import sheet_fields
from characters.forms import WEAPON_COLUMNS, CharacterForm, ValuesForm, WeaponForm
from characters.history_entries import Fought, describe
from characters.models import Award, Character, HistoryLine, Kind, Table, TableRow, Weapon
from characters.models.bases import MOST_WEAPONS, BaseWeapon, columns_of
from characters.personal_forms import NoteForm, StoryForm
from characters.portraits import PORTRAIT_SIDE, WHOLE_SIDE
from characters.services.awards import asks
from characters.services.sheets import set_portrait
from characters.services.tables import STANDARD_RULES, standard_table
from characters.tables.forms import RowForm, TableForm
from common.forms.fields import NameField
from common.validation import InvalidRecord, at_most, clean_field, cleaned, require
from engine import formats
from engine.data.abilities import OWN_CLASS
from engine.data.attached import EFFECTS
from engine.data.effects import Change, Reinforce, Reroll, concerns_a_weapon
from engine.data.sheet import Stats
from engine.data.stats import SHEET_VALUES
from jobs.imports import Import, importing
from rulebook.extras.restore import clean_traits
from rulebook.extras.traits import CHARACTER, Holder
from rulebook.forms.ability_rows import clean_abilities
from rulebook.forms.effects import check_effects
from stratagems.restore import clean_card

W = TypeVar("W", bound=BaseWeapon)

_WEAPON_KEY = re.compile(r"w([1-9][0-9]{0,5})")
# A laptop whose battery has died may have been at any date.
_YEARS = range(1000, 9000)


def sheet_columns(name: str, stats: Stats) -> dict[str, Any]:
    """The checked name and values of a sheet."""
    fields, given = sheet_fields(SHEET_VALUES, {}), columns_of(stats)
    values = {column: clean_field(field, name, given[column]) for column, field in fields.items()}
    return cleaned(ValuesForm, name, name=name) | values


def unsaved_weapons(model: type[W], holder: Holder, bearer: str, records: Sequence[WeaponRecord]) -> list[W]:
    """The checked weapons of a sheet. They keep their numbers, by which awards and battles know them."""
    at_most(MOST_WEAPONS, len(records), bearer, _("Weapons"))
    weapons: dict[int, W] = {}
    for record in records:
        given = {name: getattr(record, name) for name in WEAPON_COLUMNS}
        values = cleaned(WeaponForm, f"{bearer} · {record.name}", **given)
        values |= {name: str(values[name]) for name in ("attacks", "damage")}
        values["traits"] = clean_traits(holder.weapon, f"{bearer} · {record.name}", record.traits)
        key = _WEAPON_KEY.fullmatch(record.key)
        if not key or (number := int(key[1])) in weapons:
            raise InvalidRecord(bearer, _("Weapons"))
        weapons[number] = model(number=number, **values)
    return list(weapons.values())


def result_columns(thing: str, kind: str, record: RowRecord) -> dict[str, Any]:
    """The columns that a table's row and an award share."""
    what = RowForm.base_fields["rule"].label
    require(kind in STANDARD_RULES and record.rule in (*STANDARD_RULES[kind], EFFECTS), thing, what)
    if record.rule != EFFECTS:
        require(not (record.label or record.text or record.effects), thing, what)
        return {"rule": record.rule}
    check_effects(thing, record.effects)
    for effect in record.effects:
        of_a_weapon = isinstance(effect, Change | Reroll) and concerns_a_weapon(effect)
        allowed = of_a_weapon if kind == Kind.MODIFICATION else not isinstance(effect, Reinforce)
        require(allowed, thing, _("Effects"))
    words = cleaned(RowForm, thing, label=record.label, text=record.text)
    return {"rule": EFFECTS, "effects": formats.stored(record.effects), **words}


def add_table(into: Import, record: TableRecord) -> Table | None:
    """Writes a table into an import. A standard table needs no writing, and gives None."""
    require(record.kind in STANDARD_RULES, record.name, _("Tables"))
    if record.standard:
        return None
    name = cleaned(TableForm, record.name, name=record.name)["name"]
    require(len(record.rows) == len(STANDARD_RULES[record.kind]), name, _("Tables"))
    rows = [
        TableRow(face=n, **result_columns(name, record.kind, row)) for n, row in enumerate(record.rows, 1)
    ]
    if record.kind == Kind.PRESTIGE:
        require(len({row.identity for row in rows}) == len(rows), name, Kind.PRESTIGE.label)
    if found := into.find_equal(Table.objects.all(), name, lambda one: table_record(one) == record):
        return found
    table = into.add(Table(kind=record.kind, name=name))
    for row in rows:
        row.table = table
    into.attach(rows)
    return table


def restore_table(owner: User | None, record: TableRecord) -> Table:
    with importing(owner) as into:
        return add_table(into, record) or standard_table(record.kind)


def _is_storable(value: object) -> bool:
    match value:
        case str():
            return "\0" not in value
        case int():
            return abs(value) < 2**31
        case dict():
            return all(map(_is_storable, value.values()))
        case list() | tuple():
            return all(map(_is_storable, value))
    return True


def storable(record: object, thing: str, what: object) -> Any:
    """A record as a JSON column takes it."""
    data = msgspec.to_builtins(record)
    require(_is_storable(data), thing, what)
    return data


def unsaved_award(character: Character, weapons: Sequence[Weapon], record: AwardRecord, source: str) -> Award:
    name, what = character.name, _("Awards")
    # A prize may give a standard modification a name of its own.
    named = record.kind == Kind.MODIFICATION and record.rule != EFFECTS
    result = result_columns(name, record.kind, replace(record, label="") if named else record)
    if named:
        result["label"] = clean_field(NameField(required=False), name, record.label)
    weapon = next((weapon for weapon in weapons if weapon.key == record.weapon), None)
    require(not record.weapon or (weapon and record.kind == Kind.MODIFICATION), name, what)
    asked = asks(TableRow(rule=record.rule))
    require(record.choice in (asked.choices or ("",)), name, what)
    require(asked.card == bool(record.card) and not (record.card and record.card.reinforces), name, what)
    return Award(
        character=character,
        weapon=weapon,
        kind=record.kind,
        choice=record.choice,
        card=record.card and formats.stored(clean_card(record.card)),
        source=source,
        origin=clean_field(forms.CharField(label=what, required=False, strip=False), name, record.origin),
        occasion_data=storable(record.occasion, name, what),
        **cleaned(NoteForm, name, note=record.note),
        **result,
    )


def clean_time(at: datetime, thing: str, what: object) -> datetime:
    require(at.tzinfo and at.year in _YEARS, thing, what)
    return at


def _line(character: Character, record: LineRecord, source: str) -> HistoryLine:
    happening, what = record.happening, _("History")
    try:
        describe(happening)
    except (KeyError, ValueError) as error:
        raise InvalidRecord(character.name, what) from error
    if isinstance(happening, Fought) and happening.began:
        clean_time(happening.began, character.name, what)
    at = clean_time(record.at, character.name, what)
    return HistoryLine(
        character=character, data=storable(happening, character.name, what), source=source, at=at
    )


def check_jpeg(jpeg: bytes, longest_side: int, thing: str, what: object) -> None:
    """Refuses a picture that is not what an upload would have become, since it is stored as it is."""
    from PIL import Image

    try:
        with Image.open(BytesIO(jpeg), formats=("JPEG",)) as picture:
            require(max(picture.size) <= longest_side, thing, what)
            picture.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InvalidRecord(thing, what) from error


def _unsaved_sheet(record: CharacterRecord) -> tuple[Character, list[Weapon]]:
    values = sheet_columns(record.name, record.stats)
    values |= cleaned(
        CharacterForm,
        record.name,
        class_id=record.class_,
        class_name=record.class_name,
        keywords=record.keywords,
    )
    own_class = record.class_ == OWN_CLASS
    require(bool(values["class_name"]) == own_class, record.name, _("The class’s name"))
    values["abilities"] = clean_abilities(record.name, record.abilities, own_class=own_class)
    values["traits"] = clean_traits(CHARACTER, record.name, record.traits)
    values |= cleaned(StoryForm, record.name, biography=record.biography, notes=record.notes)
    return Character(**values), unsaved_weapons(Weapon, CHARACTER, record.name, record.weapons)


def check_sheet(record: CharacterRecord) -> None:
    """Checks the values, weapons and awards of a sheet that an import has worked out."""
    character, weapons = _unsaved_sheet(record)
    for award in record.awards:
        unsaved_award(character, weapons, award, "")


def add_character(into: Import, record: CharacterRecord, source: Callable[[str], str]) -> Character:
    """Writes a new character into an import. `source` turns an archive's key into this install's source."""
    character, weapons = _unsaved_sheet(record)
    if record.portrait:
        check_jpeg(record.portrait, PORTRAIT_SIDE, record.name, _("Portrait"))
    if framing := record.framing:
        check_jpeg(framing.whole, WHOLE_SIDE, record.name, _("Portrait"))
    into.add(character)
    if record.portrait:
        set_portrait(character, record.portrait, *(astuple(framing) if framing else ()))
    for weapon in weapons:
        weapon.character = character
    into.attach(weapons)
    weapons = list(character.weapons.all())
    into.rest()
    awards = [unsaved_award(character, weapons, award, source(award.source)) for award in record.awards]
    require(len({(one.weapon, one.identity) for one in awards}) == len(awards), record.name, _("Awards"))
    into.attach(awards)
    into.attach(_line(character, line, source(line.source)) for line in record.history)
    return character
