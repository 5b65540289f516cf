import pytest

from tests.battles.evening import Evening


@pytest.fixture
def evening(db):
    return Evening()
