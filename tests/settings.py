"""The real settings, on a temporary data folder and never on the developer's own services."""

import atexit
import os
import shutil
import tempfile

os.environ["DRAPPELLO_DATA"] = tempfile.mkdtemp(prefix="drappello-test-")
atexit.register(shutil.rmtree, os.environ["DRAPPELLO_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
for name in ("HOSTS", "LANGUAGE", "PROXIES", "PUBLIC_URL", "SECRET_KEY", "SIGN_UP"):
    os.environ.pop(f"DRAPPELLO_{name}", None)
os.environ["TZ"] = "Europe/Rome"
if os.environ.get("DRAPPELLO_TEST_ON_POSTGRES"):
    os.environ["DATABASE_URL"] = os.environ["DRAPPELLO_TEST_POSTGRES"]

from drappello.settings import *

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.support"]

if not DATABASE_URL:
    # A file, since threads and child processes cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = f"PRAGMA synchronous=OFF; {sqlite.WAL}"
