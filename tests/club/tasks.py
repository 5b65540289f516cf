"""Loaded with the other apps' tasks, in the processes that tests/club/settings.py configures."""

import os
from importlib import import_module

# The poll would hide a broken nudge, by delivering every revision a little late.
if os.environ.get("DRAPPELLO_TEST_NO_POLL"):
    import_module("battles.live.hub").POLL_SECONDS = 3600
