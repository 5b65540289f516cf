"""The real settings and the test job handlers, for processes that a test starts."""

from drappello.settings import *

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support"]
DATABASES["default"]["NAME"] = env.str("DRAPPELLO_TEST_DATABASE_NAME", "") or DATABASES["default"]["NAME"]
