"""A taken name is refused if somebody typed or picked it, and numbered otherwise."""

import pytest
from django.urls import reverse

from accounts.services import create_account
from campaign.party import services
from campaign.people.members import join
from characters.models import Character
from common.refusals import Refused
from engine.data.commands import Arrive, Role
from missions.models import Ally, EnemyProfile
from tests.campaign.world import PASSWORD
from tests.engine.table import pg
from tests.stratagems.library import submit


def rename(world, number, name):
    return submit(world.client(world.master), world.url("edit_character", number), {"name": name})


def test_a_character_cannot_be_renamed_to_anothers_name(world):
    page = rename(world, 2, f" {world.slot(1)}".upper())
    assert "already has a character called" in page.text
    assert "already has a character called" in rename(world, 2, "Ada Dell’Ombra").text
    assert rename(world, 2, str(world.slot(2)).upper()).status_code == 302


def test_two_that_were_stored_with_one_name_can_be_edited_and_are_numbered_in_battle(world):
    Character.objects.filter(slots__number__in=(1, 2)).update(name="Ada")
    assert rename(world, 2, "Ada").status_code == 302
    world.start()
    assert [world.state.units[key].name for key in ("pg1", "pg2")] == ["Ada", "Ada (2)"]


def test_neither_a_recall_nor_a_veteran_brings_a_name_twice(world):
    name = str(world.slot(6))
    services.retire(world.slot(6))
    assert rename(world, 1, name).status_code == 302
    with pytest.raises(Refused, match="already has"):
        services.recall(world.slot(6))
    veteran = world.slot(5).character
    services.take_out(world.slot(5))
    rename(world, 2, veteran.name)
    with pytest.raises(Refused, match="already has"):
        services.enlist(world.campaign, veteran)
    assert world.campaign.slots.serving().count() == 4


def test_a_guest_cannot_type_a_name_that_is_at_the_table(world):
    page = world.client(None).post(
        reverse("campaign:invitation", args=[world.campaign.invitation]), {"name": "anna"}
    )
    assert "tap your name above" in page.text
    assert world.campaign.members.count() == 3


def test_an_account_keeps_its_name_and_the_guest_is_numbered(world):
    join(world.campaign, create_account("Anna", PASSWORD))
    assert list(map(str, world.campaign.members.all())) == ["Marta", "Anna (2)", "Bruno", "Anna"]


def test_allies_are_numbered_from_the_start_or_as_they_arrive(world):
    mission, profile = world.planned(1).mission, EnemyProfile.objects.first()
    mission.allies.all().delete()
    Ally.objects.bulk_create(Ally(mission=mission, profile=profile, name="ada") for _ in range(2))
    world.start()
    world.play(Arrive(sheet=pg("ada"), role=Role.ALLY))
    allies = [world.state.units[key].name for key in ("ally1", "ally2", "ada")]
    assert allies == ["ada", "ada (2)", "Ada (3)"]
