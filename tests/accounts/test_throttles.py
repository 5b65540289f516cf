import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone

from accounts.models import Attempt
from accounts.services import create_account
from accounts.throttles import SIGN_INS_AS_A_NAME, SIGN_INS_FROM_A_SOURCE, source_of
from tests.campaign.world import PASSWORD, signed_in

HOME = "192.0.2.200"


def sign_in(name, password, address, **more):
    sent = {"username": name, "password": password}
    return signed_in(None).post(reverse("accounts:sign_in"), sent, REMOTE_ADDR=address, **more).status_code


def test_one_address_cannot_try_many_names_whatever_its_headers_say(owner):
    for number in range(SIGN_INS_FROM_A_SOURCE.most):
        assert sign_in(f"name {number}", "wrong", HOME, HTTP_X_FORWARDED_FOR=f"192.0.2.{number}") == 200
    assert (sign_in("Olga", PASSWORD, HOME), sign_in("Olga", PASSWORD, "192.0.2.1")) == (429, 302)


def test_many_addresses_cannot_try_one_name_and_the_pause_ends(owner):
    laptop = signed_in(owner)
    for number in range(SIGN_INS_AS_A_NAME.most):
        assert sign_in("OLGA", "wrong", f"192.0.2.{number}") == 200
    assert sign_in("Olga", PASSWORD, HOME) == 429
    assert laptop.get(reverse("accounts:account")).status_code == 200
    Attempt.objects.update(expires_at=timezone.now())
    assert sign_in("Olga", PASSWORD, HOME) == 302


def test_strangers_cannot_lock_out_a_browser_that_has_signed_in_before(owner):
    def try_from(browser, password, address=HOME):
        sent = {"username": "Olga", "password": password}
        return browser.post(reverse("accounts:sign_in"), sent, REMOTE_ADDR=address).status_code

    laptop, anothers = signed_in(None), signed_in(create_account("Ugo", PASSWORD))
    anothers.get(reverse("accounts:account"))
    try_from(laptop, PASSWORD)
    laptop.post(reverse("accounts:sign_out"))
    for number in range(SIGN_INS_AS_A_NAME.most):
        sign_in("Olga", "wrong", f"192.0.2.{number}")
    assert [try_from(browser, PASSWORD) for browser in (anothers, laptop)] == [429, 302]

    guesses = [try_from(laptop, "wrong", f"192.0.2.{n}") for n in range(SIGN_INS_AS_A_NAME.most + 1)]
    assert guesses[-2:] == [200, 429]


def test_one_address_cannot_lock_a_name_out_everywhere(owner):
    for _try in range(SIGN_INS_AS_A_NAME.most + 1):
        sign_in("Olga", "wrong", "192.0.2.1")
    assert sign_in("Olga", PASSWORD, HOME) == 302


def test_the_right_password_is_not_counted(owner):
    assert (sign_in("Olga", PASSWORD, HOME), Attempt.objects.count()) == (302, 0)


def test_the_admin_takes_no_password(owner):
    client = signed_in(None)
    answer = client.post(reverse("admin:login"), {"username": "Olga", "password": PASSWORD})
    assert answer.url.startswith(reverse("accounts:sign_in"))
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    ("address", "source"),
    [(HOME, HOME), (f"::ffff:{HOME}", HOME), ("2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"), ("", "")],
)
def test_an_ipv6_network_is_one_source(rf, address, source):
    assert source_of(rf.get("/", REMOTE_ADDR=address)) == source
