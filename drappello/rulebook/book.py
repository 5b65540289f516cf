"""The rules in people's words, from TOML files: one for each language, and one more for each module."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from engine.core.modules import MODULES


class Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`text` and `items` are the format's, `ours` is a ruling, and `house` is what a house rule changes."""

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


@cache
def chapters(language: str) -> tuple[Chapter, ...]:
    folder = files("drappello.rulebook")
    paths = [folder / f"{language}.toml", *(folder / "modules" / f"{id_}.{language}.toml" for id_ in MODULES)]
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.is_file())
    book = []
    for family, entries in tomllib.loads(source).items():
        title = entries.pop("title")
        lines = (msgspec.convert(line | {"id": f"{family}-{n}"}, Line) for n, line in entries.items())
        book.append(Chapter(family, title, tuple(lines)))
    return tuple(book)
