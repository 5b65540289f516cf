"""Finding things by a few words. Done in Python, since SQLite can ignore neither accents nor their case."""

import re
import unicodedata


def fold(text: str) -> str:
    """Lower-case words, with no accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def matches(query: str, *about: object) -> bool:
    """Whether every word of the query is somewhere in what is known about a thing."""
    text = " ".join(map(str, about))
    folded = fold(text).replace(" ", "")
    return all((fold(word).replace(" ", "") or word) in f"{folded} {text}" for word in query.split())
