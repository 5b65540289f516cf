import pytest
from django.core import serializers
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from accounts import tokens
from accounts.models import Token, User
from accounts.services import create_guest
from tests.campaign.world import signed_in

PAGE = "/accounts/tokens/"


@pytest.fixture
def user(db):
    return create_guest("Anna")


def status_with(secret):
    return Client().get("/api/v1/campaigns/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_is_not_stored_and_works_until_revoked(user):
    client = signed_in(user)
    made = client.post(PAGE, {"name": "<b>bot"})
    secret = made.context["secret"]
    assert (secret in made.text, "<b>bot" in made.text, "no-store" in made["Cache-Control"]) == (
        True,
        False,
        True,
    )
    assert secret not in client.get(PAGE).text + serializers.serialize("json", Token.objects.all())
    assert (status_with(secret), status_with(Token.objects.get().digest)) == (200, 401)
    assert "Last used" in client.get(PAGE).text
    client.post(reverse("accounts:revoke_token", args=[Token.objects.get().pk]))
    assert status_with(secret) == 401


def test_a_form_sent_twice_makes_one_token(user):
    _first, again = (signed_in(user).post(PAGE, {"name": "bot"}) for _ in range(2))
    assert (list(again.context["form"].errors), Token.objects.count()) == (["name"], 1)


def test_tokens_are_limited(user):
    for n in range(tokens.MOST_TOKENS):
        tokens.issue(user, str(n))
    with pytest.raises(ValidationError):
        tokens.issue(user, "one more")


def test_nobody_else_sees_or_revokes_it(world):
    secret = tokens.issue(world.anna.user, "Anna's own bot")
    revoke = reverse("accounts:revoke_token", args=[Token.objects.get().pk])
    for other in (world.master.user, world.bruno.user, create_guest("Sergio")):
        assert "own bot" not in signed_in(other).get(PAGE).text
        assert signed_in(other).post(revoke).status_code == 404
        assert signed_in(other).get(reverse("api:reference")).status_code == 200
    for url in (PAGE, revoke, reverse("api:reference")):
        assert Client().post(url).url.startswith(reverse("accounts:sign_in"))
    assert status_with(secret) == 200


def test_a_token_opens_no_page_and_dies_with_its_account(user):
    secret = tokens.issue(user, "bot")
    assert Client().get(PAGE, headers={"Authorization": f"Bearer {secret}"}).status_code == 302
    User.objects.update(is_active=False)
    assert status_with(secret) == 401
