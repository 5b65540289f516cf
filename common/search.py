"""Finding things by a few words. Done in Python, since SQLite can ignore neither accents nor their case."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from django.http import QueryDict

from common.paging import Page, page_of

T = TypeVar("T")

QUERY_LENGTH = 100
# A list of no more than this is read sooner than searched.
FEW = 8


def fold(text: str) -> str:
    """Lower-case words, with no accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def matches(query: str, *about: object) -> bool:
    """Whether every word of the query is somewhere in what is known about a thing."""
    text = " ".join(map(str, about))
    folded = fold(text).replace(" ", "")
    return all((fold(word).replace(" ", "") or word) in f"{folded} {text}" for word in query.split())


def query_in(asked: QueryDict) -> str:
    return asked.get("q", "").strip()[:QUERY_LENGTH]


class Found(NamedTuple):
    """A page of what a search finds. `among` is how many things were searched."""

    page: Page
    query: str
    among: int

    @property
    def worth_searching(self) -> bool:
        return bool(self.query) or self.among > FEW


def search(
    asked: QueryDict,
    things: Iterable[T],
    about: Callable[[T], Iterable[object]],
    to_a_page: int,
    parameter: str = "page",
) -> Found:
    """The page that is asked for, of the things that match. `about` gives the words that find a thing."""
    query, every = query_in(asked), list(things)
    matching = [thing for thing in every if matches(query, *about(thing))] if query else every
    return Found(page_of(asked, matching, to_a_page, parameter), query, len(every))
