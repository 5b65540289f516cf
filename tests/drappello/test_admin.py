import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import SetupLink
from accounts.services import create_account
from accounts.setup import create_first_account
from drappello.admin import site
from tests.battles.evening import client_of
from tests.campaign.world import build

CHANGE = "admin:accounts_user_change"


@pytest.fixture
def owner(db):
    return create_first_account(SetupLink.objects.create().token, "Olga", "a long password")


@pytest.fixture
def world(owner):
    return build()


def pages():
    yield reverse("admin:index")
    for model in site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        if row := model.objects.first():
            yield reverse(f"{name}_change", args=[row.pk])


def test_only_whoever_runs_the_server_gets_in_and_sees_no_key(owner, world):
    campaign = world.campaign
    others = [*(client_of(member.user) for member in campaign.members.exclude(user=owner)), Client()]
    admin = client_of(owner)
    for url in pages():
        page = admin.get(url)
        assert page.status_code == 200
        assert not [key for key in (campaign.invitation, campaign.screen, owner.password) if key in page.text]
        assert {other.get(url).status_code for other in others} == {302}
    assert campaign.get_absolute_url() in admin.get(reverse("admin:campaign_campaign_changelist")).text


def test_the_admins_sign_in_is_the_products(owner):
    assert Client().get("/admin/", follow=True).resolver_match.view_name == "accounts:sign_in"
    assert client_of(create_account("Ugo", "a long password")).get("/admin/", follow=True).status_code == 404


@pytest.mark.parametrize("action", ["change", "delete"])
def test_a_campaign_cannot_be_changed_there(owner, world, action):
    url = reverse(f"admin:campaign_campaign_{action}", args=[world.campaign.pk])
    assert client_of(owner).post(url, {"name": "New", "post": "yes"}).status_code == 403


def test_an_account_gets_a_new_name_but_not_a_taken_name(owner):
    url, admin = reverse(CHANGE, args=[create_account("Ugo", "his password").pk]), client_of(owner)
    assert "that one is taken" in admin.post(url, {"name": "OLGA", "is_active": "on"}).text
    admin.post(url, {"name": "Ugo B", "is_active": "on"})
    signed_in = Client().post(reverse("accounts:sign_in"), {"username": "ugo b", "password": "his password"})
    assert signed_in.status_code == 302
