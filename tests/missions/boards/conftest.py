import pytest

from missions.models import Mission


@pytest.fixture
def mission(owner):
    return Mission.objects.create(owner=owner, name="Il ponte", primary="Tenere", objectives=3, crates=2)
