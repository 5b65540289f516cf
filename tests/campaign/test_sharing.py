from django.urls import reverse

from accounts.services import create_account
from campaign.home import deleting
from campaign.people import passes
from missions.services import copy_profile
from tests.campaign.world import PASSWORD, signed_in


def test_a_second_master_edits_what_the_campaign_uses_and_no_more(world):
    sergio, mission = create_account("Sergio", PASSWORD), world.leg(1).mission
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
    assert (world.leg(1).mission.deck.name, world.leg(1).mission.deck.owner) == ("Ours", world.master.user)
    assert laptop.get(reverse("missions:edit_profile", args=[copy_profile(enemy).pk])).status_code == 404
    assert laptop.post(reverse("missions:delete_profile", args=[enemy.pk])).status_code == 404
    deleting.delete(world.campaign.pk)
    assert answers() == {404}
