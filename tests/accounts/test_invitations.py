import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from accounts import invitations
from accounts.models import Attempt, Invitation, User
from tests.campaign.world import PASSWORD, build, signed_in

SERVER, SIGN_UP = reverse("accounts:server"), reverse("accounts:sign_up")


@pytest.fixture
def link(owner):
    signed_in(owner).post(SERVER, {"invitee": "Niccolò <b>"})
    return reverse("accounts:invitation", args=[Invitation.objects.get().token])


def make(client, url, name, **more):
    return client.post(url, {"name": name, "password": PASSWORD}, **more)


def test_an_invitation_is_listed_and_makes_one_master(owner, link):
    signed_in(owner).post(SERVER, {"invitee": "Niccolò <b>"})
    listed = signed_in(owner).get(SERVER).text
    assert (listed.count(link), "Niccolò &lt;b&gt;" in listed) == (1, True)
    phone = signed_in(None)
    assert phone.get(link).status_code == 200
    assert make(phone, link, "Nico").url == "/"
    assert (get_user(phone).name, get_user(phone).is_guest, get_user(phone).is_staff) == (
        "Nico",
        False,
        False,
    )
    assert make(signed_in(None), link, "Other").status_code == 404
    assert link not in signed_in(owner).get(SERVER).text


def test_a_revoked_or_expired_invitation_is_dead(owner, link):
    Invitation.objects.update(expires_at=timezone.now())
    assert make(signed_in(None), link, "Nico").status_code == 404
    second = invitations.invite("Niccolò <b>")
    signed_in(owner).post(reverse("accounts:revoke_invitation", args=[second.pk]))
    assert invitations.accept(second.token, "Nico", PASSWORD, None) is None


def test_a_taken_name_or_somebody_with_an_account_does_not_use_it_up(owner, link):
    assert list(make(signed_in(None), link, " OLGA ").context["form"].errors) == ["name"]
    with pytest.raises(ValidationError):
        invitations.accept(Invitation.objects.get().token, "olga", PASSWORD, None)
    assert "still works" in make(signed_in(owner), link, "Nico").text
    assert (Invitation.objects.count(), User.objects.count()) == (1, 1)


def test_open_invitations_are_limited(owner, link, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_INVITATIONS", 1)
    assert "at most" in signed_in(owner).post(SERVER, {"invitee": "Tea"}).text


def test_a_guest_becomes_the_account_and_keeps_their_seats(link):
    world = build()
    phone = world.client(world.anna)
    make(phone, link, "Anna")
    assert (get_user(phone), get_user(phone).is_guest) == (world.anna.user, False)
    assert world.slot(1).player == world.anna
    assert phone.get(world.stage.get_absolute_url()).status_code == 200
    assert phone.post(reverse("campaign:list"), {"name": "Mine"}).status_code == 302


def test_sign_up_starts_off_and_never_makes_the_first_account(db, settings):
    assert not settings.OPEN_SIGN_UP
    settings.OPEN_SIGN_UP = True
    assert make(signed_in(None), SIGN_UP, "Nico").status_code == 404


def test_open_sign_up_is_offered_and_throttled(owner, settings):
    assert SIGN_UP not in signed_in(None).get(reverse("accounts:sign_in")).text
    settings.OPEN_SIGN_UP = True
    assert SIGN_UP in signed_in(None).get(reverse("accounts:sign_in")).text
    answers = [make(signed_in(None), SIGN_UP, f"M{number}").status_code for number in range(6)]
    assert answers == [302] * 5 + [429]
    assert make(signed_in(None), SIGN_UP, "Far", REMOTE_ADDR="192.0.2.7").status_code == 302
    Attempt.objects.update(expires_at=timezone.now())
    assert make(signed_in(None), SIGN_UP, "M5").status_code == 302
