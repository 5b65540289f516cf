import pytest
from django.utils import translation

from tests.campaign.world import play_a_stage


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.fixture
def played(world):
    return play_a_stage(world)
