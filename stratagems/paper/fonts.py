"""Only the fonts inside typst are used, so a page looks the same on every machine."""

from __future__ import annotations

import json
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import typst

FAMILY = "Libertinus Serif"
# style.typ draws these.
NOTATION = frozenset("🩸🗡🎯🛡💥")

# A character that no font has measures the same as one that Unicode never assigns.
_PROBE = b"""
#let size(letter) = measure(text(top-edge: "bounds", bottom-edge: "bounds", letter))
#context [#metadata(sys.inputs.letters.codepoints().filter(one => size(one) == size("\\u{10fffd}")))<none>]
"""


@cache
def fonts() -> typst.Fonts:
    import typst

    return typst.Fonts(include_system_fonts=False)


def _invisible(letter: str) -> bool:
    variation = "\ufe00" <= letter <= "\ufe0f"
    return variation or (unicodedata.category(letter).startswith("C") and letter != "\n")


def _without_glyph(letters: set[str]) -> list[str]:
    import typst

    if not letters:
        return []
    probe = typst.Compiler(_PROBE, font_paths=fonts(), sys_inputs={"letters": "".join(letters)})
    missing: list[str] = json.loads(probe.query("<none>", field="value", one=True))
    return missing


def substitutes(text: str) -> dict[int, str]:
    """For `str.translate`. Of what cannot be printed, a letter or digit becomes "?" and the rest goes."""
    letters = {*text, *map(chr, range(ord(" ")))}
    invisible = set(filter(_invisible, letters))
    missing = _without_glyph({letter for letter in letters - invisible if not letter.isascii()})
    table = {ord(letter): "?" if letter.isalnum() else "" for letter in (*invisible, *missing)}
    return table | {ord("\t"): " "}
