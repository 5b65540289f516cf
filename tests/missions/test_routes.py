import pytest

from tests.missions.routes import OWNER_ONLY
from tests.stratagems.library import check_owner_only


@pytest.mark.parametrize("name", OWNER_ONLY)
def test_only_the_owner_gets_in(client, owner, things, name):
    check_owner_only(client, owner, name, OWNER_ONLY[name](things))
