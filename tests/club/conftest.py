import os
import sys
from pathlib import Path

import pytest

from benchmarks.rig import installed
from tests.support.club import given_services

# These limit the size of the test database, which only SQLite can do.
collect_ignore = ["test_outages.py"] if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES") else []


@pytest.fixture(scope="session")
def install():
    """`benchmarks.rig.installed`, where it can run."""

    def install(mode, **options):
        if sys.platform != "linux":
            pytest.skip("needs Linux")
        if mode == "club":
            # The rig starts its own, but only when the run has been asked for club tests.
            given_services()
            if not Path("/usr/lib/postgresql").is_dir():
                pytest.skip("needs Debian's postgresql and redis-server")
        return installed(mode, **options)

    return install
