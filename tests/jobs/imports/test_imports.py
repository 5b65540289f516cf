"""What another connection sees of an import, and can do beside it."""

import json
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from benchmarks.long_work import files
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.models import Campaign
from common.refusals import Refused
from engine.data import cards
from jobs import imports, steps
from jobs.imports import importing
from jobs.models import Job
from missions.importing.files import read_units
from missions.importing.fitting import Fitter
from missions.importing.offers import preview
from missions.importing.services import import_profiles
from missions.models import EnemyProfile, Mission
from missions.packs.services import import_pack
from stratagems.archive import DeckEntryRecord, DeckRecord
from stratagems.models import Card, Deck
from stratagems.restore import add_deck, restore_deck
from tests.campaign.world import build, play_a_stage
from tests.support.waiting import at_once, eventually

pytestmark = pytest.mark.django_db(transaction=True)

DECK = DeckRecord("Tide", (DeckEntryRecord(cards.Card("Rust"), 2),))


@pytest.fixture(autouse=True)
def _a_step_for_each_write(monkeypatch):
    for name in ("STEP_SECONDS", "SHORTEST_GAP", "LONGEST_GAP"):
        monkeypatch.setattr(steps, name, 0)


@pytest.fixture
def exported():
    """From another install, as it were."""
    return json.loads(archive(play_a_stage(build("Sergio", open_stage=False)).campaign))


def census():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def abandon(owner, record):
    """As a kill leaves it: committed so far, with no error for anybody to catch."""
    never_ended = importing(owner)
    add_deck(into := never_ended.__enter__(), record)
    into.rest()
    return never_ended, into


@pytest.mark.parametrize(
    "bring",
    [
        lambda owner, whole: import_archive(owner, json.dumps(whole).encode()),
        lambda owner, whole: import_pack(owner, files.large_pack(whole, 2)),
        lambda owner, _whole: import_profiles(
            owner, preview(read_units(BytesIO(files.spreadsheet("Guard", 30))), Fitter.enemy).offers
        ),
    ],
    ids=["archive", "pack", "units"],
)
@pytest.mark.slow
def test_it_commits_many_times_and_shows_nothing_until_the_last(owner, exported, monkeypatch, bring):
    commit, shown = connection.commit, []

    def look_at_each():
        shown.append(
            sum(model.objects.filter(owner=owner).count() for model in (Campaign, Mission, EnemyProfile))
        )
        commit()

    monkeypatch.setattr(connection, "commit", look_at_each)
    bring(owner, exported)

    assert len(shown) > 30
    assert (set(shown[:-1]), shown[-1] > 0) == ({0}, True)
    assert not Job.objects.filter(kind=imports.DISCARD).exists()


def test_an_archive_at_fault_in_its_last_rows_leaves_nothing(owner, exported):
    exported["stages"][0]["parts"][0]["character"] = "pg9"
    Campaign.objects.all().delete()
    apps.get_model("characters.Table").objects.all().delete()
    before = census()
    with pytest.raises(Refused, match="parts"):
        import_archive(owner, json.dumps(exported).encode())
    assert census() == before


def test_a_job_deletes_what_a_killed_import_left(owner, run_jobs):
    _held, _into = abandon(owner, DECK)
    assert (Deck.objects.count(), Deck.objects.filter(owner=owner).count()) == (1, 0)
    assert not Job.objects.due().exists()
    run_jobs()
    assert (Deck.objects.count(), Card.objects.count()) == (0, 0)
    assert restore_deck(owner, DECK).owner == owner


@pytest.mark.parametrize(
    "due_in", [timedelta(seconds=-1), timedelta(days=400)], ids=["late", "clock set back"]
)
@pytest.mark.parametrize("has_an_account", [True, False])
def test_the_next_import_clears_up_after_a_killed_one(owner, due_in, has_an_account):
    owner = owner if has_an_account else None
    _held, _into = abandon(owner, DECK)
    Job.objects.update(due_at=timezone.now() + due_in)
    deck = restore_deck(owner, DECK)
    assert (list(Deck.objects.all()), Card.objects.count(), Job.objects.count()) == ([deck], 1, 0)


def test_an_import_that_was_taken_for_dead_stops(owner, run_jobs):
    held, _into = abandon(owner, DECK)
    run_jobs()
    with pytest.raises(Refused, match="interrupted"):
        held.__exit__(None, None, None)
    assert Deck.objects.count() == 0


def test_one_masters_import_takes_nothing_from_anothers(owner):
    _held, _into = abandon(None, DECK)
    assert restore_deck(owner, DECK).entries.get().card.owner == owner
    assert Card.objects.count() == 2


def test_a_card_deleted_as_it_is_being_used_again_refuses_the_import(owner, monkeypatch):
    restore_deck(owner, DECK).delete()
    add = imports.Import.add

    def delete_first(into, row):
        Card.objects.all().delete()
        return add(into, row)

    monkeypatch.setattr(imports.Import, "add", delete_first)
    with pytest.raises(Refused, match="your library changed"):
        restore_deck(owner, DECK)
    assert Deck.objects.count() == 0


@pytest.mark.slow
def test_a_double_click_on_an_archive_makes_one_campaign(owner, exported):
    data = json.dumps(exported).encode()
    first, second = at_once(*[lambda: import_archive(owner, data, "key")] * 2)
    assert (first, Mission.objects.filter(owner=owner).count()) == (second, 6)


def test_a_command_killed_half_way_leaves_nothing(exported, server):
    def count(table):
        with closing(sqlite3.connect(server.data / "drappello.sqlite3", timeout=60)) as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    (server.folder / "in.json").write_bytes(
        files.long_archive(exported | {"stages": exported["stages"][:1]}, 200)
    )
    with subprocess.Popen(
        [*server.program, "import", "in.json"], env=server.env, cwd=server.folder
    ) as command:
        eventually(lambda: count("campaign_stage"))
        command.kill()
    assert 0 < count("campaign_stage") < 200
    with closing(sqlite3.connect(server.data / "drappello.sqlite3", timeout=60)) as database, database:
        database.execute("UPDATE jobs_job SET due_at = datetime('now')")

    tables = (
        "campaign_campaign",
        "battles_entry",
        "missions_mission",
        "missions_enemyprofile",
        "stratagems_card",
    )
    eventually(lambda: not any(map(count, (*tables, "characters_table"))))
