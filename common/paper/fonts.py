"""Our fonts and typst's make a page the same on every machine. The machine's fill in for other alphabets."""

from __future__ import annotations

import json
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import typst

FAMILY = "Barlow"
_OURS = Path(__file__).with_name("built")
_LEFT_TO_RIGHT_MARK = "\u200e"

# A character that no font has measures the same as one that Unicode never assigns.
_PROBE = b"""
#let size(letter) = measure(text(top-edge: "bounds", bottom-edge: "bounds", letter))
#context [#metadata(sys.inputs.letters.codepoints().filter(one => size(one) == size("\\u{10fffd}")))<none>]
"""


class Coverage(NamedTuple):
    """What the fonts cannot print of some text.

    `substitutes` is for `str.translate`: a letter that no font has becomes "?", and a symbol goes.
    """

    substitutes: dict[int, str]
    unprintable: set[str]
    of_the_machine: bool


@cache
def fonts(*, of_the_machine: bool = False) -> typst.Fonts:
    import typst

    return typst.Fonts(include_system_fonts=of_the_machine, font_paths=[_OURS])


def _invisible(letter: str) -> bool:
    variation = "\ufe00" <= letter <= "\ufe0f"
    return variation or (unicodedata.category(letter).startswith("C") and letter != "\n")


def _without_glyph(letters: set[str], *, of_the_machine: bool = False) -> set[str]:
    import typst

    if not letters:
        return set()
    among = fonts(of_the_machine=of_the_machine)
    probe = typst.Compiler(_PROBE, font_paths=among, sys_inputs={"letters": "".join(letters)})
    return set(json.loads(probe.query("<none>", field="value", one=True)))


def coverage(text: str) -> Coverage:
    letters = {*text, *map(chr, range(ord(" ")))}
    invisible = set(filter(_invisible, letters))
    missing = _without_glyph({letter for letter in letters - invisible if not letter.isascii()})
    symbols = {letter for letter in missing if unicodedata.category(letter).startswith("S")}
    foreign = missing - symbols if any(letter.isalnum() for letter in missing) else set()
    borrowed = foreign - _without_glyph(foreign, of_the_machine=True)
    table = {ord(letter): "?" if letter.isalnum() else "" for letter in invisible | (missing - borrowed)}
    return Coverage(table | {ord("\t"): " "}, set(filter(str.isalnum, missing - borrowed)), bool(borrowed))


def in_reading_order(text: str) -> str:
    """Ends each right-to-left run, which would otherwise pull the numbers after it to its left."""
    if text.isascii():
        return text
    runs = groupby(text, lambda letter: unicodedata.bidirectional(letter) in ("R", "AL", "NSM"))
    parts = ["".join(letters) for _leftward, letters in runs]
    for n, part in enumerate(parts):
        # A space alone parts the words of one name.
        ends = n + 2 >= len(parts) or not parts[n + 1].isspace()
        if ends and unicodedata.bidirectional(part[0]) in ("R", "AL"):
            parts[n] += _LEFT_TO_RIGHT_MARK
    return "".join(parts)
