"""The rules in people's words, from TOML files: one for each language, and one more for each module."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec

from rulebook.families import families


class Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One rule on the rules page.

    `text` and `items` are the format's, `ours` is a ruling, and `house` is what a house rule changes.
    """

    id: str
    name: str
    text: str = ""
    items: tuple[str, ...] = ()
    ours: str = ""
    house: str = ""


class Chapter(msgspec.Struct, frozen=True):
    id: str
    title: str
    lines: tuple[Line, ...]
    # The id of the module that it is about, if it is not part of the format.
    module: str

    @property
    def optional(self) -> bool:
        return bool(self.module)


def _read(file: str, module: str = "") -> Iterator[Chapter]:
    source = files("rulebook").joinpath(file).read_text(encoding="utf-8")
    for family, entries in tomllib.loads(source).items():
        title = entries.pop("title")
        lines = (msgspec.convert(line | {"id": f"{family}-{n}"}, Line) for n, line in entries.items())
        yield Chapter(family, title, tuple(lines), module)


@cache
def chapters(language: str) -> tuple[Chapter, ...]:
    modules = (id_ for family in families() for id_ in family.modules)
    optional = (one for id_ in modules for one in _read(f"modules/{id_}/{language}.toml", id_))
    return (*_read(f"{language}.toml"), *_read(f"learning.{language}.toml"), *optional)
