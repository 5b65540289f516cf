"""Telling apart things of one name. Case, spacing and the shape of an apostrophe make no difference."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import count, product

NAME_LENGTH = 60


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def is_taken(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)


def unnumbered(name: str) -> str:
    return re.sub(r" \([0-9]+\)$", "", name)


def names_for(name: str) -> Iterator[str]:
    """The name, then the same with a number, for when it is taken."""
    yield name
    stem = unnumbered(name)
    for number in count(2):
        yield f"{stem[: NAME_LENGTH - len(str(number)) - 3]} ({number})"


def free_name(name: str, names: Iterable[str]) -> str:
    taken = set(map(folded, names))
    return next(one for one in names_for(name) if folded(one) not in taken)


def likeness(label: str, name: str) -> int:
    """How many words they share, allowing for the ending of a plural."""
    pairs = product(*(re.findall(r"\w{3,}", text.casefold()) for text in (label, name)))
    return sum(
        SequenceMatcher(None, *pair).find_longest_match().size > 0.6 * max(map(len, pair)) for pair in pairs
    )
