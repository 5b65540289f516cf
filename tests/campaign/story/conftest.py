import pytest

from tests.campaign.world import build
from tests.stratagems.library import _in_english  # noqa: F401


@pytest.fixture
def saga(db):
    """The whole starter campaign, before its first stage."""
    return build(open_stage=False, story=True)
