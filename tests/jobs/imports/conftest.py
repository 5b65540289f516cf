from tests.stratagems.library import _in_english, master, owner, things  # noqa: F401
