import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from accounts import tokens
from battles.models import Battle
from campaign.aftermath import applying, rewards
from campaign.aftermath.rewards_due import Step, step_of
from campaign.archive.writing import archive
from campaign.home import deletion
from campaign.home.services import create
from campaign.models import Campaign
from campaign.party.services import enlist
from campaign.people import passes
from campaign.stages import planned_missions
from characters.models import Character, Kind
from common.refusals import Refused
from jobs.models import Job
from tests.campaign.world import World, build, signed_in

LIST = reverse("campaign:list")


def whole(campaign):
    return json.loads(archive(campaign)) | {"exported_at": None}


def age(world, days):
    Campaign.with_deleted.filter(pk=world.campaign.pk).update(
        deleted_at=timezone.now() - timedelta(days=days)
    )


def test_only_its_masters_delete_and_recover_it_and_twice_is_once(world):
    others = [
        world.client(world.anna),
        signed_in(build("Ugo", open_stage=False).master.user),
        signed_in(None),
    ]
    for name, standing in (("delete", False), ("recover", True)):
        assert [client.post(world.url(name)).status_code for client in others] == [404, 404, 302]
        assert Campaign.objects.filter(pk=world.campaign.pk).exists() != standing
        for _tap in range(2):
            assert world.client(world.master).post(world.url(name), follow=True).status_code == 200
        assert Campaign.objects.filter(pk=world.campaign.pk).exists() == standing
    assert Job.objects.filter(kind=deletion.PURGE).count() == 1
    for client in (*others, world.client(world.master)):
        page = client.get(reverse("campaign:left"), {"next": "//elsewhere.example/"})
        assert (page.status_code, page.context["back"]) == (200, "")


def test_it_is_gone_by_every_door_and_comes_back_whole(world, tmp_path):
    campaign, battle = world.campaign, world.start().battle_id
    master, bot = world.client(world.master), signed_in(None)
    bearer = {"Authorization": f"Bearer {tokens.issue(world.master.user, 'bot')}"}
    pages = [
        *(world.url(name) for name in ("campaign", "history", "people", "settings")),
        f"/battles/{battle}/",
        f"/live/battle/{battle}/",
        f"/live/campaign/{campaign.pk}/",
        f"/live/waiting/{world.master.pk}/",
        f"/live/exports/{world.master.pk}/",
        f"/live/screen/{campaign.screen}/",
        reverse("campaign:screen", args=[campaign.screen]),
    ]
    links = [
        reverse("campaign:invitation", args=[campaign.invitation]),
        reverse("campaign:pass", args=[passes.issue(campaign).token]),
    ]
    routes = [f"/api/v1/campaigns/{campaign.pk}/", f"/api/v1/battles/{battle}/"]

    def answers():
        found = [
            *map(master.get, pages),
            *map(bot.get, links),
            *(bot.get(to, headers=bearer) for to in routes),
        ]
        return {response.status_code for response in found}

    before = whole(campaign)
    deletion.delete(campaign.pk)
    assert answers() == {404}
    assert bot.get("/api/v1/campaigns/", headers=bearer).json()["results"] == []
    assert bot.post(reverse("campaign:join"), {"code": campaign.code}).status_code == 200
    with pytest.raises(CommandError):
        call_command("export", "--format", "json", "-o", str(tmp_path / "out.json"))
    assert world.url("recover") in master.get(LIST).text
    assert world.url("campaign") not in world.client(world.anna).get(LIST).text
    assert deletion.recover(campaign.pk) == []
    assert (answers(), whole(campaign)) == ({200}, before)
    assert world.client(world.anna).get(f"/battles/{battle}/").status_code == 200


def test_no_job_is_left_hanging_or_acts_on_it(world, run_jobs):
    world.paper(deaths=[1])
    rewards.ask_server(world.reward(1, Kind.SCAR))
    deletion.delete(world.campaign.pk)
    run_jobs()
    deletion.recover(world.campaign.pk)
    assert step_of(world.reward(1, Kind.SCAR)) == Step.DIE
    world.scar(1, 1)
    world.confirm()
    deletion.delete(world.campaign.pk)
    Job.objects.exclude(kind=applying.APPLY).delete()
    run_jobs()
    deletion.recover(world.campaign.pk)
    assert (world.stage.status, len(world.earned(1))) == ("done", 1)


def test_a_character_who_moved_on_is_copied_as_it_left(world):
    world.paper(deaths=[1], crates=[1])
    world.scar(1, 1)
    world.modify(1, 3)
    world.close()
    before, veteran, mission = whole(world.campaign), world.slot(1).character, world.planned(1).mission
    deletion.delete(world.campaign.pk)
    campaign = create(world.master.user, "Next")
    enlist(campaign, veteran)
    planned_missions.add(campaign, mission)
    sequel = World(campaign, campaign.members.get(), None, None)
    sequel.paper(deaths=[1])
    sequel.scar(1, 4)
    sequel.close()
    told = world.client(world.master).post(world.url("recover"), follow=True).text
    assert "this one has copies" in told
    assert (whole(world.campaign), sequel.slot(1).character) == (before, veteran)
    applying.take_back(world.stage, world.stage.attempt)
    assert (len(world.earned(1)), len(sequel.earned(1))) == (0, 3)
    world.close()
    assert (len(world.earned(1)), len(sequel.earned(1))) == (2, 3)


def test_a_job_purges_it_after_thirty_days_with_its_battles(world, run_jobs):
    other, characters = build("Ugo"), Character.objects.count()
    world.start()
    deletion.delete(world.campaign.pk)
    due = Job.objects.get(kind=deletion.PURGE).due_at
    assert due == Campaign.with_deleted.get(pk=world.campaign.pk).deleted_at + timedelta(days=30)
    age(world, 30)
    master = world.client(world.master)
    assert "no longer be recovered" in master.post(world.url("recover"), follow=True).text
    assert world.url("recover") not in master.get(LIST).text
    run_jobs()
    assert (Campaign.with_deleted.get(), Battle.objects.get()) == (other.campaign, other.stage.battle)
    assert Character.objects.count() == characters


def test_the_job_of_an_earlier_deletion_purges_nothing(world):
    deletion.delete(world.campaign.pk)
    age(world, 29)
    deletion.purge(world.campaign.pk)
    deletion.recover(world.campaign.pk)
    deletion.purge(world.campaign.pk)
    assert world.fresh().slots.filter(current=True).count() == world.fresh().slots.count() > 0


@pytest.mark.parametrize("days", [0, 30])
def test_its_characters_are_offered_as_veterans(world, days):
    veteran = world.slot(1).character
    deletion.delete(world.campaign.pk)
    age(world, days)
    deletion.purge(world.campaign.pk)
    campaign, master = create(world.master.user, "Next"), world.client(world.master)
    page = master.get(reverse("campaign:characters", args=[campaign.pk])).text
    assert (veteran.name in page, world.campaign.name in page) == (True, False)
    master.post(reverse("campaign:bring", args=[campaign.pk]), {"character": veteran.pk})
    assert campaign.slots.get().character == veteran


def test_a_request_that_the_deletion_overtook_writes_nothing(world):
    planned = world.planned(1)
    deletion.delete(world.campaign.pk)
    with pytest.raises(Refused):
        planned_missions.add(world.campaign, planned.mission)
