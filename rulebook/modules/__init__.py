"""The words of the optional modules. Each has a folder here, named as it is in `engine.modules`."""

from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from engine.core.hooks import RULES


@cache
def _gathered(table: str) -> Mapping[str, object]:
    files = (import_module(f"{__name__}.{folder.name}.words") for folder in iter_modules(__path__))
    return {key: words for file in files for key, words in getattr(file, table, {}).items()}


def named(key: str) -> tuple[str, str] | None:
    """The name and the short description of a module, or of one of its rules or traits, from `NAMES`."""
    words = _gathered("NAMES").get(key)
    return (str(words[0]), str(words[1])) if isinstance(words, tuple) else None


def phrase(key: str) -> str:
    """From `PHRASES`: a fact, a question, a choice, a line of the log, or `trait.value`."""
    return str(_gathered("PHRASES").get(key, key))


def outcomes(rule: str) -> tuple[str, str] | None:
    """From `OUTCOMES`: what a throw's two results are called, where "Failed" and "Passed" would not do."""
    words = _gathered("OUTCOMES").get(rule)
    return (str(words[0]), str(words[1])) if isinstance(words, tuple) else None


def stand_in(rule: str, modules: Collection[str]) -> str:
    """From `STAND_INS`: the rule of a module in play that now says what this one does, or else itself."""
    other = str(_gathered("STAND_INS").get(rule, rule))
    return other if RULES[other].module in modules else rule
