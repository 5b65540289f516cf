import pytest

from tests.campaign.world import build


@pytest.fixture
def world(db):
    """Between stages, before the first."""
    return build(open_stage=False)


@pytest.fixture
def shared_world(transactional_db):
    """The same, committed, for other threads and processes to see."""
    return build(open_stage=False)
