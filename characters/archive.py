"""Characters and tables as records for an archive. JSON holds a portrait as base64."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from characters.drafts import WeaponValues, weapon_values
from characters.history_entries import HistoryEntry
from characters.models import Award, Character, Table
from characters.models.bases import BaseWeapon
from characters.outings import Occasion
from characters.portraits import Frame
from characters.services.sheets import framing_of, portrait_of
from engine.data.abilities import Ability
from engine.data.base import Traits
from engine.data.cards import Card
from engine.data.effects import Effect
from engine.data.sheet import Stats


class WeaponRecord(WeaponValues, frozen=True, omit_defaults=True):
    key: str


class RowRecord(Struct, frozen=True):
    rule: str
    label: str
    text: str
    effects: tuple[Effect, ...]


class TableRecord(Struct, frozen=True):
    kind: str
    name: str
    standard: bool
    rows: tuple[RowRecord, ...]


class AwardRecord(RowRecord, frozen=True):
    kind: str
    weapon: str
    choice: str
    card: Card | None
    source: str
    origin: str
    occasion: Occasion | None = None
    note: str = ""


class LineRecord(Struct, frozen=True):
    at: datetime
    happening: HistoryEntry
    source: str


class FramingRecord(Struct, frozen=True):
    whole: bytes
    frame: Frame


class CharacterRecord(Struct, frozen=True, omit_defaults=True, rename={"class_": "class"}):
    name: str
    class_: str
    stats: Stats
    weapons: tuple[WeaponRecord, ...]
    awards: tuple[AwardRecord, ...]
    history: tuple[LineRecord, ...]
    portrait: bytes | None
    traits: Traits = ()
    biography: str = ""
    notes: str = ""
    framing: FramingRecord | None = None
    keywords: str = ""
    abilities: tuple[Ability, ...] = ()
    class_name: str = ""


def weapon_record(weapon: BaseWeapon) -> WeaponRecord:
    return WeaponRecord(weapon.key, **weapon_values(weapon))


def table_record(table: Table) -> TableRecord:
    rows = (RowRecord(row.rule, row.label, row.text, row.engine_effects) for row in table.rows.all())
    return TableRecord(table.kind, table.name, table.standard, tuple(rows))


def award_record(award: Award, source: str) -> AwardRecord:
    return AwardRecord(
        rule=award.rule,
        label=award.label,
        text=award.text,
        effects=award.engine_effects,
        kind=award.kind,
        weapon=award.weapon.key if award.weapon else "",
        choice=award.choice,
        card=award.engine_card,
        source=source,
        origin=award.origin,
        occasion=award.occasion,
        note=award.note,
    )


def character_record(
    character: Character, local: Callable[[str], str] = lambda _source: ""
) -> CharacterRecord:
    """The character as a record.

    A source may hold a database id, so it is left out unless `local` gives the archive's key for it.
    """
    awards, framing = character.awards.select_related("weapon"), framing_of(character)
    return CharacterRecord(
        name=character.name,
        class_=character.class_id,
        stats=character.stats(),
        weapons=tuple(map(weapon_record, character.weapons.all())),
        awards=tuple(award_record(award, local(award.source)) for award in awards),
        history=tuple(
            LineRecord(line.at, line.happening, local(line.source)) for line in character.history.all()
        ),
        portrait=portrait_of(character),
        traits=character.traits,
        biography=character.biography,
        notes=character.notes,
        framing=FramingRecord(*framing) if framing else None,
        keywords=character.keywords,
        abilities=character.abilities,
        class_name=character.class_name,
    )
