from functools import partial

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import SetupLink, User
from accounts.services import create_account, create_guest, first_account
from accounts.setup import create_first_account, setup_path
from accounts.signals import first_account_created
from tests.support.waiting import at_once

pytestmark = pytest.mark.django_db

ADA = {"name": "Ada Rossi", "password": "tre dadi rossi"}


@pytest.fixture
def listen():
    receivers = []

    def connect(receiver):
        receivers.append(receiver)
        first_account_created.connect(receiver)

    yield connect
    for receiver in receivers:
        first_account_created.disconnect(receiver)


def test_the_link_creates_the_account_and_signs_it_in(client, listen):
    heard = []
    listen(lambda user, **kwargs: heard.append(user))
    assert client.get(setup_path()).status_code == 200
    assert client.post(setup_path(), ADA).url == "/"
    user = first_account()
    assert (user.name, user.is_guest, user.check_password(ADA["password"])) == ("Ada Rossi", False, True)
    assert heard == [user] == [get_user(client)]


def test_the_link_is_the_same_until_used_and_then_dead(client):
    path = setup_path()
    assert setup_path() == path
    client.post(path, ADA)
    assert setup_path() is None
    assert Client().get(path).status_code == 404
    assert Client().post(path, ADA | {"name": "Bruno"}).status_code == 404
    assert User.objects.count() == 1


def test_a_wrong_link_creates_nothing(client):
    assert client.post(setup_path()[:-2] + "/", ADA).status_code == 404
    assert first_account() is None


def test_a_guest_leaves_the_link_open_and_an_account_closes_it(client):
    path = setup_path()
    create_guest("Bruno")
    assert client.get(path).status_code == 200
    create_account("Carla", "tre dadi rossi")
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("field", "value"), [("password", "corta"), ("name", "  "), ("name", "x" * 61), ("name", "\ufdfa" * 20)]
)
def test_a_mistake_is_shown_at_its_field_and_keeps_the_link(client, field, value):
    response = client.post(setup_path(), ADA | {field: value})
    assert list(response.context["form"].errors) == [field]
    assert client.post(setup_path(), ADA).status_code == 302


def test_a_failing_receiver_undoes_the_account(client, listen):
    path = setup_path()
    listen(lambda **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        client.post(path, ADA)
    assert setup_path() == path


@pytest.mark.django_db(transaction=True)
def test_used_by_several_at_once_it_makes_one_account():
    token = SetupLink.objects.create(pk=1).token
    users = at_once(*[partial(create_first_account, token, name, "tre dadi rossi") for name in "ABCD"])
    assert list(filter(None, users)) == [User.objects.get()]
