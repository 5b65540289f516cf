import pytest

from accounts.services import create_account
from tests.campaign.world import PASSWORD


@pytest.fixture
def owner(db):
    return create_account("Olga", PASSWORD, is_staff=True)
