import json

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts import tokens
from accounts.deletion import delete_account
from accounts.models import User
from accounts.services import create_account
from campaign.archive.writing import archive
from campaign.home import deletion
from campaign.home.services import create_starter
from campaign.models import Campaign
from campaign.people import members, passes
from campaign.stages import planned_missions
from characters.models import Kind
from characters.services.tables import copy_table
from missions.models import Mission
from missions.starter import create_missions
from tests.campaign.world import PASSWORD, signed_in

DELETE = reverse("accounts:delete")


def second_master(campaign, name):
    user = create_account(name, PASSWORD)
    passes.become_master(passes.issue(campaign), user)
    return user


def whole(campaign):
    return json.loads(archive(campaign)) | {"exported_at": None}


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def test_a_player_leaves_their_character_with_the_master_in_mid_battle(world):
    world.start()
    secret, before = tokens.issue(world.anna.user, "bot"), whole(world.campaign)
    assert "Your account is deleted" in world.client(world.anna).post(DELETE, follow=True).text
    assert (exists(world.anna.user), tokens.bearer_of(secret)) == (False, None)
    assert (world.slot(1).player, world.slot(1).character.owner) == (None, world.master.user)
    assert whole(world.campaign) == before
    assert world.client(world.master).get(world.stage.get_absolute_url()).status_code == 200


def test_a_campaign_passes_whole_to_its_other_master(world):
    marta, sergio = world.master.user, second_master(world.campaign, "Sergio")
    world.set_rules([copy_table(world.campaign.table(Kind.SCAR), marta)])
    world.start()
    before, spare = whole(world.campaign), passes.issue(world.campaign)
    assert "passes to Sergio" in signed_in(marta).get(DELETE).text
    assert "not your password" in signed_in(marta).post(DELETE, {"password": "wrong"}).text
    signed_in(marta).post(DELETE, {"password": PASSWORD})
    assert (exists(marta), whole(world.campaign)) == (False, before)
    mission = world.planned(1).mission
    things = [world.fresh(), world.fresh().scars, world.slot(1).character, mission, mission.deck]
    assert {thing.owner for thing in (*things, *(wave.profile for wave in mission.waves.all()))} == {sergio}
    assert world.stage.mission == mission
    assert not passes.open_passes().filter(pk=spare.pk).exists()
    assert signed_in(sergio).get(world.stage.get_absolute_url()).status_code == 200


def test_two_heirs_each_get_what_their_campaigns_shared(world):
    other = create_starter(world.master.user)
    assert other.planned_missions.first().mission == world.planned(1).mission
    heirs = {world.campaign: second_master(world.campaign, "Sergio"), other: second_master(other, "Tea")}
    delete_account(world.master.user)
    for campaign, heir in heirs.items():
        assert set(
            campaign.planned_missions.values_list("mission__owner", "mission__waves__profile__owner")
        ) == {(heir.pk, heir.pk)}


def test_a_master_who_was_removed_leaves_the_mission_that_they_brought(world):
    sergio = second_master(world.campaign, "Sergio")
    brought = create_missions(sergio)[0]
    planned_missions.add(world.campaign, brought)
    members.remove(world.campaign.members.get(user=sergio))
    missions = Mission.objects.filter(owner=world.master.user).count()
    delete_account(sergio)
    kept = world.campaign.planned_missions.last().mission
    assert (kept.name, kept.owner, Mission.objects.count()) == (brought.name, world.master.user, missions)


def test_a_sole_master_must_delete_their_campaign_first(world):
    world.start()
    laptop = world.client(world.master)
    assert "has no other master" in laptop.post(DELETE, {"password": PASSWORD}).text
    assert exists(world.master.user)
    deletion.delete(world.campaign.pk)
    assert "no longer be recoverable" in laptop.get(DELETE).text
    laptop.post(DELETE, {"password": PASSWORD})
    assert (exists(world.master.user), Campaign.with_deleted.count(), Mission.objects.count()) == (
        False,
        0,
        0,
    )


@pytest.mark.parametrize("deleted", [False, True])
def test_whoever_runs_the_server_inherits_from_a_master_that_they_delete(world, deleted):
    members.set_admission(world.campaign, admits_each=True)
    olga, before = create_account("Olga", PASSWORD, is_staff=True), whole(world.campaign)
    marta = world.master.user
    if deleted:
        deletion.delete(world.campaign.pk)
    assert "passes to Olga" in signed_in(olga).get(reverse("accounts:person", args=[marta.pk])).text
    signed_in(olga).post(reverse("accounts:delete_person", args=[marta.pk]))
    assert (exists(marta), deletion.recoverable(olga).exists()) == (False, deleted)
    deletion.recover(world.campaign.pk)
    assert whole(world.campaign) == before
    assert signed_in(olga).get(world.url("people")).status_code == 200


def test_the_last_who_runs_the_server_cannot_go(db):
    olga, piero = (create_account(name, PASSWORD, is_staff=True) for name in ("Olga", "Piero"))
    delete_account(piero)
    with pytest.raises(ValidationError):
        delete_account(olga)
    assert "Nobody else runs this server" in signed_in(olga).get(DELETE).text
