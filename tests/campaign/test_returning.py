"""Players who come back on another phone, and those who are not to come back."""

import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from accounts.services import register
from campaign.home.services import create
from campaign.models import Pass, Proposal
from campaign.party.proposals import propose
from campaign.people import members, passes
from characters.drafts import Draft
from tests.campaign.test_joining import invitation, link_for
from tests.campaign.world import PASSWORD, build, signed_in
from tests.skirmish.table import Table


def characters(phone, world):
    page = phone.get(world.url("campaign"))
    return [entry.slot.number for entry in page.context["mine"]] if page.status_code == 200 else None


def accounts(name):
    return User.objects.filter(name=name).count()


def claim(world, member, phone=None):
    phone = phone or signed_in(None)
    page = phone.post(invitation(world), {"seat": member.pk, "key": f"tap{id(phone)}"}, follow=True)
    return phone, page.context["member"]


def test_a_player_picks_their_name_and_the_master_gives_the_seat_back_from_the_battle(world):
    battle = world.start().battle
    old, master, revision = world.client(world.anna), world.client(world.master), battle.revision
    assert "I am Anna" in signed_in(None).get(invitation(world)).text
    new, asking = claim(world, world.anna)
    url = world.stage.get_absolute_url()
    assert (new.get(url).status_code, old.get(url).status_code) == (404, 200)
    assert world.stage.battle.revision > revision
    assert "Anna asks for their seat back" in master.get(url).text

    master.post(world.url("admit"), {"member": asking.pk})
    assert (characters(new, world), characters(old, world), new.get(url).status_code) == ([1], None, 200)
    assert (accounts("Anna"), world.campaign.members.count()) == (1, 3)


@pytest.mark.parametrize("ended_by", ["master", "player"])
def test_a_claim_that_is_turned_away_or_withdrawn_leaves_nothing(world, ended_by):
    phone, asking = claim(world, world.anna)
    if ended_by == "master":
        world.client(world.master).post(world.url("remove"), {"member": asking.pk})
    else:
        phone.post(world.url("stop_waiting"))
    assert (characters(phone, world), characters(world.client(world.anna), world)) == (None, [1])
    assert (accounts("Anna"), world.fresh().admits_each) == (1, False)


def test_of_two_who_claim_a_seat_only_the_one_admitted_has_it(world):
    (first, _asking), (second, asking) = claim(world, world.anna), claim(world, world.anna)
    members.admit(asking, world.master.user)
    assert (characters(first, world), characters(second, world), accounts("Anna")) == (None, [1], 1)


def test_nobody_can_claim_the_seat_of_somebody_with_a_password(world):
    register("Anna", PASSWORD, world.anna.user)
    for member in (world.master, world.anna):
        page = signed_in(None).post(invitation(world), {"seat": member.pk})
        assert "no longer there" in page.text
    assert world.campaign.members.count() == 3


def test_a_link_returns_the_seats_in_that_master_s_campaigns_and_no_others(world):
    second, foreign = create(world.master.user, "Second"), build("Sergio", open_stage=False)
    for campaign in (second, foreign.campaign):
        members.join(campaign, world.anna.user)
    old, new = world.client(world.anna), signed_in(None)
    new.post(link_for(world, world.anna))

    def reached(phone):
        campaigns = (world.campaign, second, foreign.campaign)
        return [phone.get(one.get_absolute_url()).status_code == 200 for one in campaigns]

    assert (reached(new), reached(old)) == ([True, True, False], [False, False, True])


def test_a_link_leaves_one_account_with_that_master_s_skirmishes_too(world):
    skirmish = Table(name="Tea").skirmish
    skirmish.owner = world.master.user
    skirmish.save()
    skirmish.players.create(user=world.anna.user)
    before, new = accounts("Anna"), signed_in(None)
    new.post(link_for(world, world.anna))
    assert (new.get(skirmish.get_absolute_url()).status_code, accounts("Anna")) == (200, before)


def test_a_tap_whose_answer_was_lost_succeeds_again_on_that_phone_alone(world):
    url, phone = link_for(world, world.anna), Client(enforce_csrf_checks=True)
    form = {"csrfmiddlewaretoken": phone.get(url).context["csrf_token"]}
    before_the_answer = phone.cookies.output(header="", attrs=[], sep=";")
    phone.post(url, form)
    again = Client(enforce_csrf_checks=True)
    again.cookies.load(before_the_answer)
    for client in (again, phone):
        assert client.post(url, form).url == world.url("campaign")
        assert characters(client, world) == [1]
    assert (signed_in(None).post(url).status_code, accounts("Anna")) == (404, 1)
    assert link_for(world, world.campaign.members.get(user__name="Anna")) != url


def test_on_a_phone_that_holds_another_seat_it_asks_first_and_removes_nobody(world):
    character = world.slot(3).character
    draft = Draft.of(character, character.weapons.all())
    propose(world.bruno, draft, replace(draft, name="Mine"))
    phone, url = world.client(world.bruno), link_for(world, world.anna)
    for page in (phone.get(url), phone.post(url), phone.post(url, {"phone": "both"})):
        assert "This phone is Bruno’s" in page.text
    assert characters(phone, world) == [2]

    phone.post(url, {"phone": "theirs"})
    assert characters(phone, world) == [1]
    assert (str(world.slot(2).player), Proposal.objects.get().member) == ("Bruno", world.bruno)
    del phone.cookies["drappello_session"]
    assert characters(phone, world) == [1]


def test_somebody_who_plays_elsewhere_on_the_new_phone_can_keep_both_seats_there(world):
    foreign = build("Sergio", open_stage=False)
    phone = foreign.client(foreign.anna)
    phone.post(link_for(world, world.anna), {"phone": "both"})
    assert (characters(phone, world), characters(phone, foreign), accounts("Anna")) == ([1], [1], 1)


def test_a_player_with_a_password_signs_in_instead(world):
    url, master = link_for(world, world.anna), world.client(world.master)
    register("Anna", PASSWORD, world.anna.user)
    assert "Anna has a password" in signed_in(None).post(url).text
    assert world.slot(1).player.user == world.anna.user
    Pass.objects.all().delete()
    assert (
        "Anna has a password"
        in master.post(world.url("issue_pass"), {"member": world.anna.pk}, follow=True).text
    )
    assert not passes.open_passes()


def test_once_somebody_has_been_removed_whoever_arrives_waits(world):
    removed = world.client(world.anna)
    world.client(world.master).post(world.url("remove"), {"member": world.anna.pk})
    members.replace_invitation(world.campaign)
    for phone in (removed, signed_in(None)):
        page = phone.post(invitation(world), {"name": "Annetta", "place": world.slot(1).pk}, follow=True)
        assert page.context["member"].is_waiting
        assert phone.post(world.url("take", 3)).status_code == 404
    assert [world.slot(number).player for number in (1, 3)] == [None, None]
    assert removed.get(reverse("campaign:history", args=[world.campaign.pk])).status_code == 404


def test_the_master_sees_a_request_at_the_end_of_a_stage_and_above_the_turn(world):
    world.start()
    claim(world, world.anna)
    master = world.client(world.master)
    page = master.get(world.stage.get_absolute_url()).text
    assert page.index("Give the seat back") < page.index('id="card"')
    world.fight()
    assert "Give the seat back" in master.get(world.url("stage", 1)).text
    assert "Give the seat back" not in world.client(world.bruno).get(world.url("stage", 1)).text
