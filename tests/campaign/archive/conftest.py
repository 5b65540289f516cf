import pytest

from accounts.services import create_account
from campaign.archive.writing import archive
from tests.campaign.archive.rich import enrich, pause_in_an_attack
from tests.campaign.world import PASSWORD, build
from tests.support.prebuilt import prebuilt


@prebuilt
def _rich():
    return enrich(build(open_stage=False))


@pytest.fixture
def rich(db):
    return _rich()


@pytest.fixture
def data(rich):
    return archive(pause_in_an_attack(rich).campaign)


@pytest.fixture
def heir(db):
    """A master with an empty library."""
    return create_account("Sergio", PASSWORD)
