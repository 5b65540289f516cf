"""Reading the starter content, in which each text is a table of `it` and `en`."""

import tomllib
from importlib.resources import files
from typing import Any

from django.utils.translation import get_language


def _in_language(value: Any, language: str) -> Any:
    if isinstance(value, list):
        return [_in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if "it" in value:
        return value[language]
    return {key: _in_language(item, language) for key, item in value.items()}


def read_content(app: str) -> dict[str, Any]:
    """The app's starter.toml, in the active language."""
    content = tomllib.loads((files(app) / "starter.toml").read_text(encoding="utf-8"))
    language = "en" if (get_language() or "").startswith("en") else "it"
    return dict(_in_language(content, language))
