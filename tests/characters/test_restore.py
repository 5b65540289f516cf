from datetime import datetime
from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from characters.archive import CharacterRecord, RowRecord, character_record, table_record
from characters.history_entries import Difference, Edited, Fought
from characters.models import Character, Kind
from characters.restore import add_character, restore_table
from characters.services.awards import grant
from characters.services.sheets import save_character, set_portrait
from characters.services.tables import copy_table, standard_table
from common.validation import InvalidRecord
from engine.data.attached import EFFECTS
from engine.data.cards import Card
from engine.data.effects import Change, Reinforce
from engine.data.stats import Stat
from engine.rules import modifications, prestige, scars
from jobs.imports import importing

OWN_ROW = RowRecord(EFFECTS, "Dell'Ombra", "Limps.", (Change(Stat.MOVE, -1),))


def restore_character(owner, record, source=lambda _key: ""):
    with importing(owner) as into:
        return add_character(into, record, source)


def jpeg(side):
    Image.new("RGB", (side, side), "red").save(file := BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture
def veteran(party, row):
    ada = party[3]
    save_character(ada, list(ada.weapons.all())[1:], ada.revision)
    grant(ada, row(modifications.MASTERY), source="stage1", origin="Relay", weapon=ada.weapons.last())
    grant(ada, row(scars.CRIPPLED), source="stage1")
    grant(ada, row(prestige.HARDENED), source="stage2", choice="strength")
    grant(ada, row(prestige.LEGENDARY), source="stage2", card=Card("Luck"))
    set_portrait(ada, jpeg(8))
    return msgspec.json.decode(msgspec.json.encode(character_record(ada, str)), type=CharacterRecord)


def test_a_veteran_comes_back_whole(owner, veteran):
    character = restore_character(owner, veteran, lambda key: key and f"here:{key}")

    assert [weapon.key for weapon in veteran.weapons] == ["w2", "w3"]
    assert (len(veteran.awards), len(veteran.history)) == (4, 5)
    assert character_record(character, lambda source: source.removeprefix("here:")) == veteran
    assert character.awards.first().source == "here:stage1"
    assert character.portrait_tag


def first(record, field, **changes):
    one, *others = getattr(record, field)
    return replace(record, **{field: (replace(one, **changes), *others)})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda pg: replace(pg, class_="wizard"),
        lambda pg: replace(pg, stats=replace(pg.stats, wounds=0)),
        lambda pg: replace(pg, portrait=b"<svg/>"),
        lambda pg: replace(pg, portrait=jpeg(641)),
        lambda pg: replace(pg, awards=pg.awards * 2),
        lambda pg: first(pg, "weapons", damage="lots"),
        lambda pg: first(pg, "weapons", key="w3"),
        lambda pg: first(pg, "awards", weapon="w9"),
        lambda pg: first(pg, "awards", rule="tank"),
        lambda pg: first(pg, "awards", choice="move"),
        lambda pg: first(pg, "history", happening=Edited((Difference("luck"),))),
        lambda pg: first(pg, "history", happening=Fought(1, "a\0b")),
        lambda pg: first(pg, "history", at=datetime.fromisoformat("2030-01-01")),
    ],
)
def test_an_unsound_character_is_refused_by_name(owner, veteran, spoil):
    with pytest.raises(InvalidRecord, match="Ada Dell'Ombra"):
        restore_character(owner, spoil(veteran))
    assert Character.objects.count() == 6


@pytest.mark.parametrize("kind", Kind)
def test_a_standard_table_is_this_installs_own(owner, kind):
    assert restore_table(owner, table_record(standard_table(kind))) == standard_table(kind)


def test_a_masters_table_comes_back_once(owner):
    record = table_record(copy_table(standard_table(Kind.SCAR), owner))
    record = replace(record, rows=(OWN_ROW, *record.rows[1:]))

    table = restore_table(owner, record)

    assert (table_record(table), table.owner) == (record, owner)
    assert restore_table(owner, record) == table


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("scar", (OWN_ROW,) * 5),
        ("scar", (replace(OWN_ROW, effects=(Reinforce(),)),) * 6),
        ("modification", (OWN_ROW,) * 6),
        ("prestige", (OWN_ROW,) * 4),
        ("loot", (OWN_ROW,) * 6),
    ],
)
def test_a_table_that_the_editor_could_not_make_is_refused(owner, kind, rows):
    record = replace(
        table_record(standard_table(Kind.SCAR)), kind=kind, name="Mine", standard=False, rows=rows
    )
    with pytest.raises(InvalidRecord, match="Mine"):
        restore_table(owner, record)
