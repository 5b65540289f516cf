import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.fixture
def played(world):
    """A stage won at the cost of Anna's character, and a second one under way."""
    world.start()
    world.fight(deaths=[1], crates=[2], goals=["primary"])
    world.scar(1, 1)
    world.modify(2, 3)
    world.close()
    world.start(2)
    return world
