import pytest
from django.core.cache import cache

from tests.api.caller import Caller
from tests.campaign.world import build


@pytest.fixture
def world(db):
    return build(open_stage=False)


@pytest.fixture
def master(world):
    return world.client(world.master)


@pytest.fixture
def api(world):
    yield Caller(world.master.user)
    cache.clear()
