"""Reading the starter content, in which each text is a table of `it` and `en`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from django.utils.translation import get_language

from engine.data.dice import Dice


def _in_language(value: Any, language: str) -> Any:
    if isinstance(value, list):
        return [_in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if "it" in value:
        return value[language]
    return {key: _in_language(item, language) for key, item in value.items()}


@cache
def _tables(app: str, folder: str) -> dict[str, dict[str, Any]]:
    merged: dict[str, dict[str, Any]] = {}
    for file in sorted((files(app) / folder).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                merged.setdefault(name, {}).update(table)
    return merged


def read_content(app: str, folder: str = "starter_data") -> dict[str, Any]:
    """A fresh copy of the app's `folder`, merged in the order of its files, in the active language."""
    language = "en" if (get_language() or "").startswith("en") else "it"
    return dict(_in_language(_tables(app, folder), language))


def with_dice_read(entry: Mapping[str, Any]) -> dict[str, Any]:
    """A card or an ability, with the `dice` of its effects turned from "D3" into the engine's data."""
    effects = [
        effect | {"dice": msgspec.to_builtins(Dice.parse(effect["dice"]))} if "dice" in effect else effect
        for effect in entry.get("effects", ())
    ]
    return {**entry, "effects": effects}
