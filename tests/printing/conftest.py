from tests.campaign.conftest import world  # noqa: F401
from tests.stratagems.library import _in_english, master, owner, things  # noqa: F401
