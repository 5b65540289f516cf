import pytest
from django.urls import reverse

from accounts.models import User
from skirmish import people
from skirmish.models import MOST_PEOPLE
from tests.skirmish.table import Table, account, client_of, url

pytestmark = pytest.mark.django_db


def link(table):
    return url("invitation", table.skirmish.invitation)


def names(table):
    return [str(player) for player in table.skirmish.players.all()]


def test_a_latecomer_gives_a_name_and_is_in_the_battle():
    table, phone = Table().started(), client_of(None)
    assert link(table) in client_of(table.marta).get(table.url("skirmish")).text
    assert "Your name" in phone.get(link(table)).text
    assert "errorlist" in phone.post(link(table), {"name": " "}).text
    page = phone.post(link(table), {"name": "<b>Niccolò"}, follow=True)
    assert page.request["PATH_INFO"] == reverse("battles:battle", args=[table.skirmish.battle_id])
    assert len({seat.to_engine() for seat in table.skirmish.battle.seats.all()}) == 1
    assert "&lt;b&gt;Niccolò" in phone.get(table.url("skirmish")).text


def test_a_double_tap_makes_one_guest():
    table = Table()
    for _ in range(2):
        assert client_of(None).post(link(table), {"name": "Ada", "key": "k"}).url == table.url("skirmish")
    assert names(table) == ["Marta", "Gino", "Ada"]


def test_an_account_joins_as_itself_and_only_by_a_tap():
    table = Table()
    ugo = client_of(account("Ugo"))
    assert "Your name" not in ugo.get(link(table)).text
    assert "Ugo" not in names(table)
    ugo.post(link(table), {"key": "k"})
    assert names(table) == ["Marta", "Gino", "Ugo"]
    for client in (ugo, client_of(table.marta), client_of(table.gino)):
        assert client.get(link(table)).url == table.url("skirmish")


@pytest.mark.parametrize("route", ["replace_invitation", "give_up", "delete"])
def test_a_link_dies(route):
    table = Table().started()
    client_of(table.marta).post(table.url(route))
    assert client_of(None).post(link(table), {"name": "Ada"}).status_code == 404
    assert not User.objects.filter(name="Ada").exists()


def test_whoever_is_removed_loses_the_seat_and_the_link_but_the_owner_stays():
    table = Table().started()
    for player in [*table.skirmish.players.values_list("pk", flat=True), "x", "9" * 30]:
        client_of(table.marta).post(table.url("remove_player"), {"player": player})
    assert names(table) == ["Marta"]
    battle = reverse("battles:battle", args=[table.skirmish.battle_id])
    assert {client_of(table.gino).get(path).status_code for path in (battle, link(table))} == {404}


def test_a_full_table_says_so():
    table = Table()
    for n in range(MOST_PEOPLE - 2):
        people.join(table.skirmish, f"Guest {n}")
    assert "This table is full" in client_of(None).post(link(table), {"name": "Ada"}).text
    assert not User.objects.filter(name="Ada").exists()


def test_no_two_at_the_table_share_a_name():
    table = Table()
    assert "already taken" in client_of(None).post(link(table), {"name": "marta"}).text
    client_of(None).post(link(table), {"name": "Ugo"})
    client_of(account("Ugo")).post(link(table))
    assert names(table) == ["Marta", "Gino", "Ugo (2)", "Ugo"]


def test_a_guest_comes_back_on_another_phone_by_their_name():
    table, lost, new = Table().started(), client_of(None), client_of(None)
    lost.post(link(table), {"name": "Ugo"})
    assert "tap your name above" in new.post(link(table), {"name": "ugo"}).text
    ugo, marta = table.skirmish.players.last(), table.skirmish.players.first()
    assert "no longer there" in new.post(link(table), {"player": marta.pk}).text

    battle = [
        client.post(link(table), {"player": ugo.pk, "key": "k"}).url for client in (client_of(None), new)
    ][1]

    assert names(table) == ["Marta", "Gino", "Ugo"]
    assert (new.get(battle).status_code, lost.get(battle).status_code) == (200, 302)
