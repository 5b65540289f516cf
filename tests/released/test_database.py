import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from battles import services as battles
from battles.models import Forecast
from campaign.aftermath import rewards
from campaign.aftermath.rewards_due import Step, row_of, step_of
from campaign.archive.writing import archive
from campaign.history.careers import standing
from campaign.models import Campaign, Export, Proposal
from campaign.party.proposals import approve
from characters.services.awards import asks
from engine import options
from engine.core.steps import open_prompt
from engine.data.commands import MASTER, ServerRoll, Use
from engine.data.prompts import Purpose
from skirmish.models import Skirmish, Squad
from tests.campaign.world import World, signed_in
from tests.missions.catalogue.export import entry
from tests.released import files
from tests.released.playing import opens, tap, tap_what_a_bot_would
from tests.support.waiting import eventually

with_rows = pytest.mark.usefixtures("released_rows")


def world_of(master):
    campaign = Campaign.objects.get(owner__name=master)
    return World(campaign, *campaign.members.all())


RENAMED = {
    "campaign_place": "campaign_partyslot",
    "campaign_leg": "campaign_plannedmission",
    "campaign_part": "campaign_participant",
    "place_id": "slot_id",
}


def renamed(names):
    return {RENAMED.get(name, name): value for name, value in dict(names).items()}


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return renamed(
            (table, {row[0]: renamed(row) for row in database.execute(f"SELECT * FROM {table}")})
            for table in tables
            if table not in ("sqlite_sequence", "django_content_type", "auth_permission")
        )


def test_migrating_keeps_every_value_of_every_row(upgraded):
    old, new = contents(upgraded.folder / "before.sqlite3"), contents(upgraded.data / "drappello.sqlite3")
    assert old["battles_entry"]
    assert list(files.lost(old, new)) == []


@with_rows
@pytest.mark.django_db
def test_a_campaign_still_exports_all_that_it_did(released):
    both = files.read(released, files.ARCHIVE), archive(world_of(files.PAUSED).campaign)
    # The rows came through `dumpdata`, which cuts times short.
    old, new = (json.loads(re.sub(rb'\.\d+Z"', b'Z"', text)) for text in both)
    assert list(files.lost_in_a_file(old, new)) == []


@with_rows
@pytest.mark.django_db
def test_every_browser_is_still_signed_in(released):
    stored = files.read_json(released, files.SESSIONS)
    assert User.objects.filter(is_guest=True, pk__in=[one["user"] for one in stored["sessions"]]).exists()
    for session in stored["sessions"]:
        client = Client()
        client.cookies[stored["cookie"]] = session["key"]
        assert client.get(reverse("campaign:list")).wsgi_request.user.pk == session["user"]


@with_rows
@pytest.mark.django_db
def test_people_get_back_in_and_find_their_campaigns():
    world, client = world_of(files.PAUSED), Client()
    client.post(reverse("accounts:sign_in"), {"username": files.PAUSED, "password": files.PASSWORD})
    assert client.session["_auth_user_id"] == str(world.master.user_id)
    assert Client().get("/api/v1/campaigns/", headers={"Authorization": f"Bearer {files.TOKEN}"}).json()
    names = ("campaign", "settings", "people", "missions", "history")
    opens(client, *map(world.url, names), world.url("stage_log", 1), world.url("career", 1))
    opens(client, world.url("export", "markdown"), reverse("campaign:list"), reverse("accounts:server"))
    guest = world.client(world.anna)
    assert guest.get(world.url("portrait", 1))["Content-Type"] == "image/jpeg"
    assert "Limps." in guest.get(world.url("character", 1)).text
    assert Export.objects.get().ready
    proposal = Proposal.objects.get()
    assert approve(proposal, proposal.revision).character.wounds == 7

    veterans = world_of(files.VETERAN)
    assert (veterans.campaign.finished, veterans.earned(2)) == (True, ["blooded"])
    opens(veterans.client(veterans.master), veterans.url("campaign"), veterans.url("history"))


@with_rows
@pytest.mark.django_db
def test_the_battles_play_on():
    world = world_of(files.PAUSED)
    battle, master = world.stage.battle, world.client(world.master)
    opens(master, world.url("stage", 3), reverse("battles:photo", args=[battle.pk]))
    opens(world.client(world.anna), world.url("stage", 3))
    battles.resume(battle)
    paused = world.state
    assert open_prompt(paused).purpose == Purpose.WOUND
    uses = (one.command for one in options(paused, MASTER) if isinstance(one.command, Use))
    reroll = [use for use in uses if use.rule == "reroll"][-1]
    assert open_prompt(tap(master, battle, Use("reroll", reroll.unit, throw=reroll.throw, dice=(0,)))).reroll
    battles.undo(battle, battles.Actor(MASTER), battle.revision)
    assert world.state == paused
    assert open_prompt(tap(master, battle, ServerRoll())) is None

    world = world_of(files.MODULAR)
    assert world.state.house_rules.modules == world.campaign.house_rules.modules != ()
    opens(world.client(world.master), world.url("stage", 1), world.url("settings"))
    tap_what_a_bot_would(world.client(world.master), world.stage.battle)

    owner = signed_in(User.objects.get(name=files.PAUSED))
    over, under_way = Skirmish.objects.order_by("pk")
    opens(owner, reverse("skirmish:index"), reverse("skirmish:squad", args=[Squad.objects.get().pk]))
    opens(owner, *(reverse("skirmish:skirmish", args=[one.pk]) for one in (over, under_way)))
    guest = signed_in(under_way.players.get(user__is_guest=True).user)
    opens(guest, reverse("battles:battle", args=[under_way.battle_id]))
    tap_what_a_bot_would(guest, under_way.battle)


@with_rows
@pytest.mark.django_db
@pytest.mark.parametrize("released", files.folders_with(files.STORY), indirect=True)
def test_a_story_with_no_master_goes_on_and_its_owner_has_their_catalogue(released):
    world = world_of(files.ALONE)
    anna, owner = world.client(world.anna), world.client(world.master)
    assert owner.get(world.url("missions"))["Location"].startswith(world.url("take_over"))
    assert world.campaign.passages.get(kind="premise").title in anna.get(world.url("journal")).text
    assert world.campaign.stages.get(number=1).prizes.filter(earned=True).exists()
    assert tap_what_a_bot_would(anna, world.stage.battle).stand_in
    assert "Silt cannon" in owner.get(reverse("missions:datasheet", args=[entry("Dredger").pk])).text


@with_rows
def test_the_pending_jobs_are_done_and_the_stage_can_be_closed(run_jobs):
    kinds = {job.kind for job in run_jobs()}
    assert {"battles.tray", "campaign.roll_reward", "campaign.purge"} < kinds
    paused = world_of(files.PAUSED)
    first = standing(paused.slot(1)).career.stages[0].fought
    # The rows came through Django's JSON, which keeps milliseconds.
    assert abs(first.began - paused.campaign.created_at) < timedelta(milliseconds=1)
    assert first.outing.feat
    assert all(award.occasion for award in paused.slot(1).character.awards.all())
    world = world_of(files.MODULAR)
    assert [one.status for one in Forecast.objects.all()] == [Forecast.Status.DONE] * 2
    made = [(name, one.mission_id) for one in Forecast.objects.all() for name in ("forecast", "sample_game")]
    opens(world.client(world.master), *(world.url(*page) for page in made))

    world = world_of(files.RECKONING)
    opens(world.client(world.bruno), world.url("stage", 1))
    world.modify(5, 3)
    for reward in world.stage.rewards.all():
        if step_of(reward) == Step.CHOICE:
            rewards.choose(reward, asks(row_of(reward)).choices[0])
    world.close()
    assert [len(world.earned(number)) for number in range(1, 7)] == [0, 1, 0, 1, 1, 0]


@pytest.mark.parametrize("folder", files.folders_with(files.DATABASE))
def test_the_real_server_starts_on_the_file_and_rolls_the_dice_that_were_waiting(folder, make_server):
    server = make_server()
    file = files.unpack_database(folder, server.data)

    def tray_job():
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT status FROM jobs_job WHERE kind = 'battles.tray'").fetchone()[0]

    assert tray_job() == "pending"
    assert server.start().setup_url is None
    eventually(lambda: tray_job() == "done")
