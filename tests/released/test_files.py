import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.services import create_account
from campaign.archive.services import import_archive
from campaign.archive.writing import archive, story_pack
from campaign.models import Campaign
from campaign.stages import planned_missions
from engine.core.steps import open_prompt
from engine.data.commands import ServerRoll
from engine.data.prompts import Purpose
from missions.packs.services import export_pack, import_pack
from tests.campaign.world import PASSWORD, World, build, signed_in
from tests.released import files
from tests.released.playing import opens, tap

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("folder", files.folders_with(files.ARCHIVE))
def test_an_archive_comes_in_whole_and_its_attack_goes_on(folder):
    client, data = signed_in(create_account("Sergio", PASSWORD)), files.read(folder, files.ARCHIVE)
    client.post(reverse("campaign:import"), {"archive": SimpleUploadedFile("archive.json", data)})
    campaign = Campaign.objects.get()
    old, new = json.loads(data), json.loads(archive(campaign))
    assert list(files.lost_in_a_file(old, new)) == []
    world = World(campaign, campaign.members.get(), None, None)
    opens(client, world.url("history"), world.url("character", 1), world.url("stage", 3))
    assert open_prompt(world.state).purpose == Purpose.WOUND
    assert open_prompt(tap(client, world.stage.battle, ServerRoll())) is None


@pytest.mark.parametrize("folder", files.folders_with(files.PACK))
def test_a_pack_comes_in_whole_and_is_played(folder):
    world, data = build(open_stage=False), files.read(folder, files.PACK)
    added = import_pack(create_account("Sergio", PASSWORD), data).added
    old, new = json.loads(data), json.loads(export_pack(added))
    assert list(files.lost_in_a_file(old, new)) == []
    added = import_pack(world.master.user, data).added
    world.start(planned_missions.add(world.campaign, added[0]).position)
    assert tap(world.client(world.master), world.stage.battle, ServerRoll()).turn


@pytest.mark.parametrize("folder", files.folders_with(files.STORY))
def test_a_campaigns_pack_comes_in_whole(folder):
    data = files.read(folder, files.STORY)
    campaign = import_archive(create_account("Sergio", PASSWORD), data)
    assert list(files.lost_in_a_file(json.loads(data), json.loads(story_pack(campaign)))) == []
