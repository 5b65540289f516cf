"""An upgrade reaches every place where a value of its type is stored."""

import json
from collections import defaultdict

import pytest
from django.utils import translation

from battles import log
from battles.models import Entry
from battles.store import events_of, state_of
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from common.refusals import Refused
from engine import formats, snapshot
from engine.data.battle import Turn
from engine.data.cards import Card
from engine.data.commands import MASTER, EndTurn, ServerRoll
from engine.data.effects import Change, Harm
from engine.data.events import Event
from engine.procedures.attack import Strike
from missions.packs.services import import_pack
from stratagems import models
from tests.campaign.world import build
from tests.engine.table import Table
from tests.released import files


@pytest.fixture
def upgrade(monkeypatch):
    """Adds an upgrade from format 1 that sets these fields, in place of the real ones."""
    monkeypatch.setattr(formats, "UPGRADES", defaultdict(dict))
    return lambda kind, **fields: formats.upgrade(kind, 1)(lambda old: old | fields)


def test_a_card_of_the_library_is_upgraded_only_if_it_is_old(upgrade):
    upgrade(Card, text="upgraded")
    upgrade(Change, amount=2)
    effects = [{"effect": "change", "stat": "move", "amount": 1}, {"effect": "harm", "dice": {"bonus": 1}}]
    old = models.Card(definition={"name": "Old", "effects": effects, "duration": "turn"}).to_engine()
    assert (old.text, old.effects[0].amount, type(old.effects[1])) == ("upgraded", 2, Harm)
    assert models.Card(definition=formats.stored(Card("New"))).to_engine() == Card("New")


def test_upgrades_run_in_order_from_the_format_that_was_stored(upgrade, monkeypatch):
    monkeypatch.setattr(formats, "FORMAT", 3)
    for since in (2, 1):
        formats.upgrade(Card, since)(lambda old, since=since: {"name": f"{old['name']}{since}"})
    stored = [{"format": since, "value": {"name": "A"}} for since in (1, 2, 3)]
    assert [formats.read(one, Card).name for one in stored] == ["A12", "A2", "A"]
    with pytest.raises(formats.NewerFormat):
        formats.read({"format": 4, "value": {}}, Card)


def test_a_snapshot_is_upgraded_down_to_its_steps(upgrade):
    stored = json.loads(snapshot.dump(Table().shoot().battle)) | {"format": 1}
    upgrade(Turn, evaded="e9")
    upgrade(Strike, weapon="other")
    battle = snapshot.load(json.dumps(stored).encode())
    assert (battle.turn.evaded, battle.stack[-1].strike.weapon) == ("e9", "other")


def test_old_events_are_upgraded_in_the_log_and_the_archive_and_new_ones_are_not(db, upgrade):
    world = build()
    world.play(ServerRoll())
    Entry.objects.update(format=1)
    world.play(EndTurn(world.state.turn.unit))
    upgrade(Event, round=77)
    battle = world.stage.battle
    old, new = battle.entries.filter(kind=Entry.Kind.PLAY)
    assert [{event.round for event in events_of(one)} for one in (old, new)] == [{77}, {1}]
    assert {line.round for line in log.lines(battle, MASTER)} == {77, 1}
    entries = json.loads(archive(world.campaign))["stages"][0]["battle"]["entries"]
    assert [entry["events"][0]["round"] for entry in entries[-2:]] == [77, 1]


def test_an_archive_is_upgraded_with_its_events_and_snapshots(db, upgrade):
    upgrade(Card, text="upgraded")
    upgrade(Event, round=77)
    campaign = import_archive(None, files.read("format1", files.ARCHIVE))
    battle = campaign.stages.last().battle
    cards = [*campaign.planned_missions.first().mission.deck.to_engine(), *state_of(battle).cards.all]
    assert {card.text for card in cards} == {"upgraded"}
    assert {event.round for entry in battle.entries.all() for event in events_of(entry)} == {77}


def test_a_pack_is_upgraded(db, upgrade):
    upgrade(Card, text="upgraded")
    added = import_pack(build(open_stage=False).master.user, files.read("format1", files.PACK)).added
    assert {card.text for card in added[0].deck.to_engine()} == {"upgraded"}


def test_a_file_that_its_upgrade_cannot_read_is_refused_as_damaged(db, upgrade):
    formats.upgrade(Card, 1)(lambda old: old["missing"])
    with translation.override("en"), pytest.raises(Refused, match="damaged"):
        import_archive(None, files.read("format1", files.ARCHIVE))
