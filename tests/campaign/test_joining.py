import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Attempt, User
from accounts.services import create_account
from campaign.models import Pass
from campaign.people import links, members, passes, seats
from common.refusals import Refused
from tests.campaign.world import PASSWORD, signed_in

JOIN = "/join/"


def invitation(world):
    return reverse("campaign:invitation", args=[world.fresh().invitation])


def link_for(world, member=None):
    return reverse("campaign:pass", args=[passes.issue(world.campaign, member).token])


def seats_in_battle(world):
    return {seat.user.name: (seat.master, seat.units) for seat in world.stage.battle.seats.all()}


def test_a_name_and_one_tap_lead_to_ones_own_sheet_and_a_seat(world):
    world.start()
    slot = world.slot(3)
    page = signed_in(None).post(invitation(world), {"name": "T’au <b>", "place": slot.pk}, follow=True)
    assert [entry.slot for entry in page.context["mine"]] == [slot]
    assert "T’au &lt;b&gt;" in page.text
    assert seats_in_battle(world)["T’au <b>"] == (False, ["pg3"])


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\0b"])
def test_a_bad_name_makes_nobody(world, name):
    page = signed_in(None).post(invitation(world), {"name": name, "place": world.slot(3).pk})
    assert (list(page.context["form"].errors), User.objects.count()) == (["name"], 3)


def test_a_taken_character_is_refused_and_the_name_kept(world):
    page = signed_in(None).post(invitation(world), {"name": "Cleo", "place": world.slot(1).pk})
    assert ("Anna has just taken" in page.text, 'value="Cleo"' in page.text) == (True, True)
    assert User.objects.count() == 3


def test_a_double_tap_that_lost_its_first_answer_makes_one_person(world):
    data = {"name": "Cleo", "place": world.slot(3).pk, "key": "same"}
    pages = [signed_in(None).post(invitation(world), data, follow=True) for _tap in range(2)]
    assert [page.context["member"] for page in pages] == [world.slot(3).player] * 2


def test_the_master_can_admit_each_newcomer(world):
    members.set_admission(world.campaign, admits_each=True)
    phone = signed_in(None)
    page = phone.post(invitation(world), {"name": "Cleo", "place": world.slot(3).pk}, follow=True)
    cleo = page.context["member"]
    assert (world.slot(3).player, str(world.slot(1)) in page.text) == (None, False)
    assert phone.get(world.url("history")).status_code == 404
    assert phone.get(f"/live/campaign/{world.campaign.pk}/").status_code == 404
    assert phone.get(f"/live/waiting/{cleo.pk}/").text == "waiting"
    world.client(world.master).post(world.url("admit"), {"member": cleo.pk})
    assert (world.slot(3).player, phone.get(f"/live/waiting/{cleo.pk}/").text) == (cleo, "player")


def test_a_removed_player_loses_pages_and_battles_and_leaves_the_character(world):
    first = world.start()
    world.fight()
    world.close()
    phone = world.client(world.anna)
    members.remove(world.anna)
    for url in (world.url("campaign"), reverse("battles:battle", args=[first.battle_id])):
        assert phone.get(url).status_code == 404
    assert world.slot(1).player is None


@pytest.mark.rule("SHEET-5")
def test_one_person_runs_several_characters_and_a_loan_lasts_one_stage(world):
    seats.take(world.anna, world.slot(3))
    slot = world.slot(2)
    seats.reseat(slot, slot.seating, world.bruno, lent_to=world.anna)
    world.start()
    assert seats_in_battle(world)["Anna"] == (False, ["pg1", "pg2", "pg3"])
    world.fight()
    world.close()
    world.start(2)
    assert seats_in_battle(world)["Anna"] == (False, ["pg1", "pg3"])


def test_a_stale_form_does_not_unseat_whoever_sat_down_since(world):
    seen = world.slot(3).seating
    seats.take(world.anna, world.slot(3))
    world.client(world.master).post(world.url("seat", 3), {"was": seen, "player": "", "stand_in": "resting"})
    assert (world.slot(3).player, world.slot(3).resting) == (world.anna, False)


def test_replacing_the_invitation_voids_its_link_and_code(world):
    url, code = invitation(world), world.campaign.code
    members.replace_invitation(world.campaign)
    assert signed_in(None).get(url).status_code == 404
    assert signed_in(None).post(JOIN, {"code": code}).status_code == 200


def test_the_code_is_read_loosely_and_wrong_guesses_are_throttled(world):
    phone, code = signed_in(None), world.campaign.code
    right = {"code": f" {code[:3]}-{code[3:]} ".lower()}
    assert [phone.post(JOIN, right).url for _ in range(7)] == [invitation(world)] * 7
    assert [phone.post(JOIN, {"code": "AAAAAA"}).status_code for _ in range(6)] == [200] * 5 + [429]
    assert phone.post(JOIN, right).status_code == 429
    assert phone.post(JOIN, right, REMOTE_ADDR="127.0.0.2").status_code == 302
    Attempt.objects.update(expires_at=timezone.now())
    assert phone.post(JOIN, right).status_code == 302


@pytest.mark.parametrize(
    ("host", "addresses", "origin"),
    [
        ("localhost:8040", ["192.168.1.7", "10.0.0.2"], "http://192.168.1.7:8040"),
        ("127.0.0.1:8040", ["10.0.0.2"], "http://10.0.0.2:8040"),
        ("[::1]:8040", ["10.0.0.2"], "http://10.0.0.2:8040"),
        ("localhost:8040", [], "http://localhost:8040"),
        ("club.example", ["10.0.0.2"], "http://club.example"),
    ],
)
def test_codes_carry_an_address_that_a_phone_can_use(world, rf, monkeypatch, host, addresses, origin):
    monkeypatch.setattr("accounts.links.home_addresses", lambda: addresses)
    codes = links.codes(rf.get("/", headers={"Host": host}), world.campaign)
    assert (codes.invitation.url, codes.reachable) == (origin + invitation(world), bool(addresses))


def test_a_master_trying_a_link_does_not_use_it_up(world):
    for member in (world.anna, None):
        assert "You are a master here" in world.client(world.master).post(link_for(world, member)).text
    assert Pass.objects.count() == 2


def test_a_link_runs_out(world):
    url = link_for(world, world.anna)
    Pass.objects.update(expires_at=timezone.now())
    assert signed_in(None).post(url).status_code == 404


def test_a_player_becomes_second_master_with_a_new_account_and_keeps_their_character(world):
    world.start()
    phone, url = world.client(world.anna), link_for(world)
    assert list(phone.post(url, {"name": "MARTA", "password": "short"}).context["form"].errors) == [
        "name",
        "password",
    ]
    phone.post(url, {"name": "Annina", "password": PASSWORD})
    assert seats_in_battle(world)["Annina"] == (True, ["pg1"])
    for page in (
        world.url("settings"),
        world.url("edit_character", 2),
        world.url("edit_mission", world.planned(1).pk),
    ):
        assert phone.get(page).status_code == 200
    assert signed_in(None).get(url).status_code == 404


def test_a_second_master_with_an_account_can_be_removed_but_not_the_first(world):
    user = create_account("Sergio", PASSWORD)
    signed_in(user).post(link_for(world))
    second = world.campaign.members.get(user=user, role="master")
    with pytest.raises(Refused):
        members.remove(world.master)
    spare = link_for(world)
    members.remove(second)
    assert (
        signed_in(user).get(world.url("campaign")).status_code
        == signed_in(user).post(spare).status_code
        == 404
    )
