from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import tokens
from accounts.guest_keys import COOKIE_PREFIX
from accounts.models import GuestKey, User
from accounts.services import register
from tests.campaign.world import PASSWORD, build


@pytest.fixture
def world(db):
    return build(open_stage=False)


@pytest.fixture
def phone(world):
    phone = Client()
    phone.post(
        reverse("campaign:invitation", args=[world.campaign.invitation]), {"name": "Carla", "key": "k"}
    )
    return phone


def who(client):
    user = client.get(reverse("campaign:list")).wsgi_request.user
    return user.name if user.is_authenticated else None


def guest_cookies(client):
    return [cookie for name, cookie in client.cookies.items() if name.startswith(COOKIE_PREFIX)]


def test_a_guest_stays_when_a_backup_is_restored_under_another_secret_key(phone, settings):
    settings.SECRET_KEY = "another folder's key " * 3
    assert who(phone) == "Carla"


@pytest.mark.parametrize("left", [None, "thesessionofanotherdatafolder000"])
def test_a_guest_stays_when_another_data_folder_has_had_the_session_cookie(phone, left):
    del phone.cookies["drappello_session"]
    phone.cookies[COOKIE_PREFIX + "elsewhere"] = "the key of another data folder"
    if left:
        phone.cookies["drappello_session"] = left
    assert who(phone) == "Carla"


def test_a_tap_that_finds_its_session_gone_is_still_taken(world, phone):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = phone.cookies
    token = strict.get(world.url("campaign")).context["csrf_token"]
    Session.objects.all().delete()
    for number in (3, 4):
        strict.post(world.url("take", number), {"csrfmiddlewaretoken": token})
        assert str(world.slot(number).player) == "Carla"


def test_each_day_of_play_starts_the_cookies_time_afresh(phone, monkeypatch):
    assert not phone.get(reverse("campaign:list")).cookies.keys() - {"drappello_csrf"}
    later, key = timezone.now() + timedelta(days=390), guest_cookies(phone)[0]
    monkeypatch.setattr(timezone, "now", lambda: later)
    renewed = phone.get(reverse("campaign:list")).cookies
    assert renewed[key.key].value == key.value
    assert renewed[key.key]["max-age"] == renewed["drappello_session"]["max-age"] == 400 * 24 * 3600


def test_a_guest_of_an_earlier_release_gets_a_key_on_the_next_visit(world):
    phone = world.client(world.anna)
    assert who(phone) == "Anna"
    Session.objects.all().delete()
    assert who(phone) == "Anna"


@pytest.mark.parametrize("ending", ["signed out", "stopped", "password"])
def test_a_key_opens_nothing_once_the_guest_is_no_longer_that_browser(phone, ending):
    carla = User.objects.get(name="Carla")
    if ending == "signed out":
        phone.post(reverse("accounts:sign_out"))
    elif ending == "stopped":
        User.objects.filter(pk=carla.pk).update(is_active=False)
    else:
        register("Carla", PASSWORD, carla)
    assert who(phone) is None


def test_only_a_guest_s_browser_gets_a_key(world):
    who(world.client(world.master))
    secret = tokens.issue(world.anna.user, "script")
    assert (
        Client().get("/api/v1/campaigns/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    )
    assert not GuestKey.objects.exists()
