import pytest
from django.urls import reverse

from skirmish import content
from skirmish.squads.services import copy_ready_made
from tests.skirmish.routes import ACCOUNTS, EVERYBODY, PLAYERS, ROUTES
from tests.skirmish.table import Table, account, client_of, url

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ROUTES)
def test_each_route_lets_in_only_its_own(name):
    who, method, arguments = ROUTES[name]
    table = Table().given_up()
    table.squad = copy_ready_made(table.marta, content.ready_made()["keepers"])
    path = url(name, *arguments(table))

    def visit(user):
        return getattr(client_of(user), method)(path)

    assert visit(None).url.startswith(reverse("accounts:sign_in"))
    stranger = visit(account("Ugo"))
    assert (stranger.status_code != 404) == (who in (EVERYBODY, ACCOUNTS))
    assert table.url("skirmish") not in stranger.text.replace(path, "")
    assert (visit(table.gino).status_code != 404) == (who in (EVERYBODY, PLAYERS))
    assert visit(table.marta).status_code == (200 if method == "get" else 302)


def test_only_players_follow_the_live_page():
    table = Table()
    feed = reverse("battles:feed", args=["skirmish", table.skirmish.pk])
    assert [client_of(user).get(feed).status_code for user in (table.gino, account("Ugo"))] == [200, 404]
