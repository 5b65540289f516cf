import pytest

from characters.urls import urlpatterns
from tests.characters.routes import COVERED, OWNER_ONLY
from tests.stratagems.library import check_owner_only


@pytest.mark.parametrize("name", OWNER_ONLY)
def test_only_the_owner_gets_in(client, owner, things, name):
    check_owner_only(client, owner, name, OWNER_ONLY[name](things))


def test_every_route_has_a_case():
    assert {f"characters:{pattern.name}" for pattern in urlpatterns} == COVERED
