"""What the settings read from the computer: its variables, its time zone and the terminal's language."""

import gettext
import os
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import tzlocal

LOCALE_DIR = Path(__file__).resolve().parent / "locale"


class Env(environ.Env):  # type: ignore[misc]
    """Takes each value as it is. django-environ reads one that begins with $ as another variable's name."""

    def get_value(self, var: str, cast: Any = None, default: Any = None, parse_default: bool = False) -> Any:
        return self.parse_value(os.environ[var], cast) if var in os.environ else default


def language() -> str:
    return os.environ.get("DRAPPELLO_LANGUAGE", "it")


def translate(message: str) -> str:
    """Translates an error in the settings, without which Django's own gettext cannot work."""
    return gettext.translation("django", LOCALE_DIR, [language()], fallback=True).gettext(message)


def time_zone() -> str:
    """The one that TZ names, or else the computer's, or UTC if it has none."""
    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError):
        return "UTC"
