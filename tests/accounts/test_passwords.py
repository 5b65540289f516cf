from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from accounts import passwords, tokens
from accounts.models import ResetLink, User
from accounts.services import create_account, create_guest
from tests.campaign.world import PASSWORD, signed_in

ACCOUNT, NEW = reverse("accounts:account"), "quattro dadi blu"


@pytest.fixture
def ugo(owner):
    return create_account("Ugo Rossi", PASSWORD)


def sign_in(name, password):
    return signed_in(None).post(reverse("accounts:sign_in"), {"username": name, "password": password})


def reset(path, password=NEW):
    return signed_in(None).post(path, {"new_password": password})


def test_a_reset_works_once_and_ends_sessions_tokens_and_the_lockout(owner, ugo):
    laptop, secret = signed_in(ugo), tokens.issue(ugo, "bot")
    assert [sign_in(ugo.name, "wrong").status_code for _try in range(5)][-1] == 429
    made = signed_in(owner).post(reverse("accounts:start_reset", args=[ugo.pk]))
    path = urlsplit(made.context["link"].url).path
    assert path not in signed_in(owner).get(reverse("accounts:person", args=[ugo.pk])).text
    assert "revokes its API tokens" in signed_in(None).get(path).text
    assert list(reset(path, "short").context["form"].errors) == ["new_password"]
    assert get_user(reset(path).client) == ugo
    assert (laptop.get(ACCOUNT).status_code, tokens.bearer_of(secret)) == (302, None)
    assert (sign_in(ugo.name, PASSWORD).status_code, sign_in(ugo.name, NEW).status_code) == (200, 302)
    assert reset(path, "yet another one").status_code == 404


@pytest.mark.parametrize(
    "ending",
    [
        passwords.start_reset,
        passwords.cancel_reset,
        lambda user: passwords.change(user, NEW),
        lambda user: ResetLink.objects.update(expires_at=timezone.now()),
        lambda user: User.objects.update(is_active=False),
    ],
)
def test_a_link_stops_working(ugo, ending):
    path = passwords.start_reset(ugo)
    ending(ugo)
    assert reset(path).status_code == 404


def test_no_link_is_made_for_a_guest_or_for_oneself(owner):
    for user in (owner, create_guest("Ada")):
        assert signed_in(owner).post(reverse("accounts:start_reset", args=[user.pk])).status_code == 404


@pytest.mark.parametrize(("arguments", "name"), [((), "Olga"), (("ugo", "ROSSI"), "Ugo Rossi")])
def test_the_command_prints_a_link(ugo, arguments, name):
    call_command("reset-password", *arguments, url="http://laptop:9000/", stdout=(out := StringIO()))
    path = out.getvalue().split()[-1].removeprefix("http://laptop:9000")
    assert get_user(reset(path).client).name == name


@pytest.mark.parametrize("arguments", [(), ("Nobody",)])
def test_the_command_refuses_an_account_that_is_not_there(db, arguments):
    with pytest.raises(CommandError):
        call_command("reset-password", *arguments)


def test_changing_a_password_keeps_this_session_and_the_tokens(ugo):
    laptop, phone, secret = signed_in(ugo), signed_in(ugo), tokens.issue(ugo, "bot")
    assert laptop.post(ACCOUNT, {"password": PASSWORD, "new_password": NEW}).status_code == 302
    assert (laptop.get(ACCOUNT).status_code, phone.get(ACCOUNT).status_code) == (200, 302)
    assert (tokens.bearer_of(secret), sign_in(ugo.name, NEW).status_code) == (ugo, 302)


def test_the_old_password_cannot_be_guessed_from_a_session(ugo):
    laptop = signed_in(ugo)
    for _try in range(5):
        assert "not your password" in laptop.post(ACCOUNT, {"password": "wrong", "new_password": NEW}).text
    assert "Wait five" in laptop.post(ACCOUNT, {"password": PASSWORD, "new_password": NEW}).text
    assert "Wait five" in laptop.post(reverse("accounts:delete"), {"password": PASSWORD}).text
    assert User.objects.get(pk=ugo.pk).check_password(PASSWORD)
