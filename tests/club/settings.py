"""The real settings, with a rate that is soon reached."""

from drappello.settings import *

REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = {"user": "100000/minute", "exports": "3/hour"}
