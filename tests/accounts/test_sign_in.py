import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from accounts.services import create_account, create_guest

pytestmark = pytest.mark.django_db

PASSWORD = "tre dadi rossi"


@pytest.fixture
def master():
    return create_account("Niccolò Rossi", PASSWORD)


def sign_in(client, name, password=PASSWORD, **more):
    return client.post(reverse("accounts:sign_in"), {"username": name, "password": password, **more})


@pytest.mark.parametrize("name", ["Niccolò Rossi", "NICCOLÒ ROSSI", " niccolo\u0300  rossi "])
def test_the_name_is_read_in_any_case_and_spacing(client, master, name):
    assert sign_in(client, name).url == "/"
    assert get_user(client) == master


def test_a_wrong_password_is_refused(client, master):
    assert sign_in(client, master.name, "sbagliata").context["form"].non_field_errors()
    assert get_user(client).is_anonymous


def test_five_failures_in_any_case_lock_the_name_out(client, master):
    for name in [master.name, master.name.upper(), master.name.lower(), master.name.swapcase(), master.name]:
        sign_in(client, name, "sbagliata")
    response = sign_in(client, master.name)
    assert response.status_code == 429
    assert "accounts/locked_out.html" in [template.name for template in response.templates]
    assert get_user(client).is_anonymous


def test_it_returns_to_the_page_that_was_asked_for(client, master):
    assert sign_in(client, master.name, next="/somewhere/").url == "/somewhere/"


def test_with_no_account_the_page_points_to_the_terminal(client):
    page = client.get(reverse("accounts:sign_in"), headers={"accept-language": "en"}).text
    assert "link shown in the terminal" in page
    assert 'type="password"' not in page


def test_guests_may_share_a_name_and_cannot_sign_in_by_it(client, master):
    first, second = create_guest("Ada"), create_guest("Ada")
    assert first != second
    assert (first.is_guest, first.has_usable_password()) == (True, False)
    sign_in(client, first.username, first.password)
    assert get_user(client).is_anonymous


def test_signing_out_takes_a_post(client, master):
    client.force_login(master)
    assert client.get(reverse("accounts:sign_out")).status_code == 405
    assert client.post(reverse("accounts:sign_out")).url == reverse("accounts:sign_in")
    assert get_user(client).is_anonymous
