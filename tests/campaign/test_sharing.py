from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from accounts.services import create_account
from campaign.home import deletion
from campaign.home.services import create
from campaign.people import passes
from campaign.stages import planned_missions
from characters.models import Kind
from characters.services.tables import copy_table, standard_table
from missions.archive import mission_record
from missions.models import EnemyProfile, Mission
from missions.services import copy_profile
from missions.starter import create_missions
from stratagems.models import Deck
from stratagems.services import copy_deck
from tests.campaign.world import PASSWORD, signed_in
from tests.stratagems.library import submit


def test_a_second_master_edits_what_the_campaign_uses_and_no_more(world):
    sergio, mission = create_account("Sergio", PASSWORD), world.planned(1).mission
    laptop, enemy, entry = signed_in(sergio), mission.waves.first().profile, mission.deck.entries.first()
    editors = [
        reverse("missions:board", args=[mission.pk]),
        reverse("missions:edit_profile", args=[enemy.pk]),
        reverse("missions:edit_secondary", args=[mission.secondaries.first().pk]),
        reverse("stratagems:edit_deck", args=[mission.deck_id]),
        reverse("stratagems:edit_card", args=[entry.card_id]),
    ]

    def answers():
        return {laptop.get(url).status_code for url in editors}

    assert answers() == {404}
    passes.become_master(passes.issue(world.campaign), sergio)
    assert answers() == {200}
    listed = laptop.get(world.url("missions")).text
    assert [url for url in editors if url not in listed] == []
    copies = {f"copies-{card.pk}": 0 for card in laptop.get(editors[3]).context["form"].cards.values()}
    sent = copies | {"name": "Ours", "revision": mission.deck.revision, f"copies-{entry.card_id}": 2}
    assert laptop.post(editors[3], sent).status_code == 302
    assert (world.planned(1).mission.deck.name, world.planned(1).mission.deck.owner) == (
        "Ours",
        world.master.user,
    )
    assert laptop.get(reverse("missions:edit_profile", args=[copy_profile(enemy).pk])).status_code == 404
    assert laptop.post(reverse("missions:delete_profile", args=[enemy.pk])).status_code == 404
    deletion.delete(world.campaign.pk)
    assert answers() == {404}


@pytest.fixture
def sergio(world):
    """A second master, who has written the campaign's last mission and its scars."""
    user = create_account("Sergio", PASSWORD)
    passes.become_master(passes.issue(world.campaign), user)
    planned_missions.add(world.campaign, create_missions(user)[0])
    world.set_rules([copy_table(standard_table(Kind.SCAR), user)])
    return user


def assert_shut_out(world, user):
    original, kept = Mission.objects.filter(owner=user).first(), world.planned(7).mission
    assert mission_record(kept) == mission_record(original)
    assert {kept.owner, kept.deck.owner, kept.waves.first().profile.owner, world.fresh().scars.owner} == {
        world.master.user
    }
    laptop = signed_in(user)
    assert laptop.get(reverse("missions:edit", args=[kept.pk])).status_code == 404
    assert laptop.get(reverse("missions:edit", args=[original.pk])).status_code == 200


def test_a_removed_master_keeps_their_missions_and_the_campaign_has_copies(world, sergio):
    world.paper(7)
    world.client(world.master).post(world.url("remove"), {"member": sergio.memberships.get().pk})
    assert_shut_out(world, sergio)
    assert world.stage.mission == world.planned(7).mission


def test_so_does_one_who_was_removed_under_format_1(world, sergio, run_jobs):
    sergio.memberships.all().delete()
    create(world.master.user, "Needs none")
    state = MigrationLoader(None).project_state(("campaign", "0003_copies_of_removed_masters"))
    state.models["campaign", "leg"].options["db_table"] = "campaign_plannedmission"
    import_module("campaign.migrations.0003_copies_of_removed_masters").ask_for_copies(state.apps, None)
    assert len(run_jobs()) == 1
    assert_shut_out(world, sergio)


@pytest.mark.parametrize("position", [1, 7])
def test_each_master_uses_the_other_s_enemies_and_decks(world, sergio, position):
    planned = world.planned(position)
    other = sergio if position == 1 else world.master.user
    enemy = copy_profile(EnemyProfile.objects.filter(owner=other).first())
    deck = copy_deck(Deck.objects.filter(owner=other).first())
    page = world.url("edit_mission", planned.pk)
    laptop = signed_in(planned.mission.owner)
    assert f"{enemy} (from {other}’s library)" in laptop.get(page).text
    assert submit(laptop, page, {"waves-0-profile": enemy.pk, "deck": deck.pk}).status_code == 302
    mission = world.planned(position).mission
    used = [mission.waves.first().profile, mission.deck]
    assert [(one.name, one.owner) for one in used] == [(one.name, mission.owner) for one in (enemy, deck)]


def test_a_stranger_s_enemies_are_not_on_offer(world):
    enemy = create_missions(create_account("Sergio", PASSWORD))[0].waves.first().profile
    page = submit(
        world.client(world.master),
        world.url("edit_mission", world.planned(1).pk),
        {"waves-0-profile": enemy.pk},
    )
    assert list(page.context["editor"].waves[0].errors) == ["profile"]
