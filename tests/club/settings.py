"""The real settings, with a rate and a patience that soon run out."""

from drappello.settings import *

INSTALLED_APPS = [*INSTALLED_APPS, "tests.club"]
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = {"user": "100000/minute", "exports": "3/hour"}
DATABASES["default"]["OPTIONS"]["pool"]["timeout"] = 2
