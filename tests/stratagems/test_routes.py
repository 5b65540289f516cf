import pytest

from stratagems.urls import urlpatterns
from tests.printing.routes import COVERED as PRINTING
from tests.stratagems.library import check_owner_only
from tests.stratagems.routes import COVERED, OWNER_ONLY


@pytest.mark.parametrize("name", OWNER_ONLY)
def test_only_the_owner_gets_in(client, owner, things, name):
    check_owner_only(client, owner, name, OWNER_ONLY[name](things))


def test_every_route_has_a_case():
    assert {f"stratagems:{pattern.name}" for pattern in urlpatterns} - PRINTING == COVERED
