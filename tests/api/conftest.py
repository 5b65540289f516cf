import pytest
from django.core.cache import cache

from tests.api.caller import Caller
from tests.campaign.world import build


@pytest.fixture(autouse=True)
def _forget_rates():
    yield
    cache.clear()


@pytest.fixture
def world(db):
    return build(open_stage=False)


@pytest.fixture
def master(world):
    return Caller(world.master.user)


@pytest.fixture
def anna(world):
    return Caller(world.anna.user)


@pytest.fixture
def home(world):
    return f"campaigns/{world.campaign.pk}/"
