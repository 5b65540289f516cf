import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Proposal
from campaign.party import services
from campaign.people.members import remove
from characters.models import Character
from characters.starter import templates
from tests.campaign.archive.rich import jpeg
from tests.stratagems.library import AWKWARD, fields_of, submit


def start(world):
    return f"{world.url('propose')}?template={templates()[0].key}"


def propose(world, **changes):
    submit(world.client(world.anna), start(world), {"name": AWKWARD, **changes})
    return Proposal.objects.get()


def answer(world, verb, proposal, **more):
    seen = {"proposal": proposal.pk, "revision": proposal.revision, **more}
    return world.client(world.master).post(world.url(verb), seen, follow=True).text


def home(world, member):
    return world.client(member).get(world.url("campaign"))


def test_a_proposal_is_outside_the_party_and_shows_what_differs(world):
    before = world.fresh().revision
    propose(world, wounds="19", **{"weapons-0-damage": "D6+3", "weapons-1-DELETE": "on"})
    assert world.fresh().revision > before
    assert (world.campaign.slots.count(), Character.objects.count()) == (6, 6)
    page = home(world, world.master)
    assert [change.after for change in page.context["proposals"][0].changes] == ["19", "D6+3", "–"]
    assert "<b>" not in page.text
    assert "when the master approves" in home(world, world.anna).text
    assert not home(world, world.bruno).context["proposals"]


def test_an_approved_character_joins_once_and_is_its_players(world):
    services.retire(world.slot(6))
    proposal = propose(world, wounds="19")
    for _ in range(2):
        answer(world, "approve", proposal)
    slot = world.campaign.slots.get(number__gt=6)
    assert (slot.player, slot.character.name, slot.character.wounds) == (world.anna, AWKWARD, 19)
    assert slot.character.owner == world.master.user
    assert slot.character.weapons.count() == len(templates()[0].weapons)
    assert not Proposal.objects.exists()


@pytest.mark.rule("SHEET-5")
def test_a_full_party_takes_it_only_in_place_of_another(world):
    proposal = propose(world)
    assert "6 characters at most" in answer(world, "approve", proposal)
    assert Character.objects.count() == 6
    answer(world, "approve", proposal, place=world.slot(6).pk)
    assert [slot.number for slot in world.campaign.slots.serving()] == [1, 2, 3, 4, 5, 7]


def test_one_that_is_turned_down_can_be_changed_and_sent_again(world):
    answer(world, "decline", propose(world, wounds="19"), reply="Troppi PF")
    assert not home(world, world.master).context["proposals"]
    assert "Troppi PF" in home(world, world.anna).text
    submit(world.client(world.anna), world.url("propose"), {"wounds": "18"})
    (again,) = home(world, world.master).context["proposals"]
    assert (again.proposal.draft.name, [change.after for change in again.changes]) == (AWKWARD, ["18"])


def test_the_master_approves_only_what_they_saw(world):
    services.retire(world.slot(6))
    seen = propose(world)
    submit(world.client(world.anna), world.url("propose"), {"wounds": "99"})
    assert "has just changed" in answer(world, "approve", seen)
    assert Character.objects.count() == 6


def test_a_double_tap_is_one_proposal_and_a_stale_form_overwrites_nothing(world):
    client = world.client(world.anna)
    form = fields_of(client.get(start(world)).text) | {"name": "Ugo"}
    assert [client.post(start(world), form).status_code for _ in range(2)] == [302, 302]
    assert "changed somewhere else" in client.post(start(world), form | {"name": "Ada"}).text
    assert str(Proposal.objects.get()) == "Ugo"


def test_a_name_that_is_taken_is_refused(world):
    page = submit(world.client(world.anna), start(world), {"name": world.slot(2).character.name})
    assert "already has a character called" in page.text
    assert not Proposal.objects.exists()


def test_it_goes_when_withdrawn_or_when_its_player_does(world):
    propose(world)
    world.client(world.bruno).post(world.url("withdraw"))
    assert Proposal.objects.exists()
    world.client(world.anna).post(world.url("withdraw"))
    assert not Proposal.objects.exists()
    propose(world)
    remove(world.anna)
    assert not Proposal.objects.exists()


def test_a_portrait_outlasts_an_error_and_is_shown_for_approval(world):
    phone, picture = world.client(world.anna), SimpleUploadedFile("me.jpg", jpeg())
    refused = submit(phone, start(world), {"wounds": "many", "portrait": picture})
    assert 'src="data:image/jpeg' in refused.text
    phone.post(start(world), fields_of(refused.text) | {"wounds": "5"})
    [shown] = home(world, world.master).context["proposals"]
    assert f'src="{shown.portrait}"' in home(world, world.master).text
    answers = [world.client(who).get(shown.portrait) for who in (world.master, world.anna, world.bruno, None)]
    assert [answer.status_code for answer in answers] == [200, 200, 404, 302]
    assert answers[0].content.startswith(b"\xff\xd8")


def test_going_back_after_a_proposal_shows_the_proposal_and_not_its_template(world):
    propose(world, wounds="19")
    phone = world.client(world.anna)
    assert fields_of(phone.get(start(world), follow=True).text)["wounds"] == "19"
    afresh = re.search(r'href="([^"]+replaces=\d+)" data-confirm', phone.get(world.url("templates")).text)[1]
    assert fields_of(phone.get(html.unescape(afresh)).text)["wounds"] != "19"
