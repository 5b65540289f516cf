"""Each app tries its routes as a master, a player, another campaign's master and nobody. None is left out."""

from importlib import import_module

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import SetupLink
from tests.battles.evening import Evening, client_of
from tests.support.server import ROOT

OPEN_TO_ALL = {
    "rules": "get",
    "rules_terms": "get",
    "look": "get",
    "healthz": "get",
    "set_language": "post",
    "accounts:sign_in": "get",
    "accounts:sign_out": "post",
}


def names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from names(entry, prefix + (f"{entry.namespace}:" if entry.namespace else ""))
        else:
            yield prefix + str(entry.name)


def everybody():
    evening = Evening()
    return [*map(client_of, (evening.master.user, evening.ada.user, Evening().master.user)), Client()]


def test_every_route_has_a_case():
    tables = (
        ".".join(path.relative_to(ROOT).with_suffix("").parts) for path in ROOT.glob("tests/**/routes.py")
    )
    covered = set().union(*(import_module(table).COVERED for table in tables))
    # test_admin.py walks the admin's own list of routes.
    assert {name for name in names(get_resolver()) if not name.startswith("admin:")} == covered | set(
        OPEN_TO_ALL
    ) | {"accounts:setup"}


@pytest.mark.parametrize(("name", "method"), OPEN_TO_ALL.items())
def test_open_routes_tell_nobody_of_anybody(db, name, method):
    for client in everybody():
        response = getattr(client, method)(reverse(name))
        assert response.status_code in (200, 302, 503)
        assert "Ada" not in response.text


def test_the_setup_link_is_dead_for_everybody_once_there_is_an_account(db):
    url = reverse("accounts:setup", args=[SetupLink.objects.create().token])
    for client in everybody():
        assert 'type="password"' not in client.get(url).text
