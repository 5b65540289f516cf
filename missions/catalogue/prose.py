"""The export's prose: its HTML as plain text, and its names, which one table spells unlike another."""

from collections.abc import Iterable
from difflib import get_close_matches
from html.parser import HTMLParser

from common.search import fold
from missions.importing.values import tidy

_BLOCKS = {"br", "div", "li", "p", "td", "tr", "ul"}
_ALIKE = 0.8
_LETTERS_COMPARED = 80


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\n", " "))


def paragraphs(html: str) -> list[str]:
    parser = _Text()
    # The parser raises on a declaration that it does not know.
    parser.feed(html.replace("<![", "&lt;!["))
    parser.close()
    return [text for line in "".join(parser.parts).split("\n") if (text := tidy(line))]


def plain(html: str) -> str:
    return " ".join(paragraphs(html)) if "<" in html or "&" in html else tidy(html)


def stem(name: str) -> str:
    """What is left of a name without case, punctuation, spaces and plural endings."""
    return "".join(word.rstrip("sz") for word in fold(name[:_LETTERS_COMPARED]).split())


def closest(name: str, among: Iterable[str]) -> str | None:
    """The one that is the same name, or else a slip of the pen away from it."""
    stems = {stem(other): other for other in among if other}
    if (wanted := stem(name)) in stems:
        return stems[wanted]
    return next((stems[near] for near in get_close_matches(wanted, stems, 1, _ALIKE)), None)
