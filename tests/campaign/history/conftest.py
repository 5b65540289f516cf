import pytest
from django.utils import translation

from tests.campaign.world import build, play_a_stage
from tests.support.prebuilt import prebuilt


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@prebuilt
def _played():
    return play_a_stage(build(open_stage=False))


@pytest.fixture
def played(db):
    return _played()
