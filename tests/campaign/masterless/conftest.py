import pytest

from campaign.masterless.services import go_without
from tests.campaign.world import build
from tests.stratagems.library import _in_english  # noqa: F401


@pytest.fixture
def alone(db):
    """The whole starter campaign with no master. `alone.master` is its owner."""
    world = build(open_stage=False, story=True)
    go_without(world.campaign)
    world.master, world.anna, world.bruno = world.fresh().members.all()
    return world
