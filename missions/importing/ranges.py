"""Telling a gun from a melee weapon, where no range says which it is."""

import re
from collections.abc import Iterable

from common.search import fold
from engine.rules.weapon_abilities import (
    BLAST,
    HEAVY,
    IGNORES_COVER,
    MELTA,
    PISTOL,
    RAPID_FIRE,
    TORRENT,
    read_ability,
)

MELEE_WORDS = ("mischia", "da mischia", "corpo a corpo", "cac", "contatto", "melee", "close combat")
# What people measure in, other than inches and centimetres. None has one meaning on a table.
OTHER_LENGTHS = (
    "m|mt|metr[io]|met(?:re|er)s?|mm|ft|feet|foot|pied[ei]|yd|yards?"
    "|casell[ae]|quadrett[io]|esagon[io]|squares?|hex(?:es)?"
)

_RULES_OF_GUNS = (PISTOL, HEAVY, RAPID_FIRE, MELTA, TORRENT, BLAST, IGNORES_COVER)
_NOTES_OF_GUNS = re.compile(
    r"(?:assault|(?:d )?assalto|indirect(?: fire)?|(?:fuoco |tiro )?indiretto|sagoma|template)(?: \d)?"
)


def means_melee(range_: str) -> bool:
    return fold(range_) in (*MELEE_WORDS, "0", "no", "nessuna")


def only_guns_have(abilities: Iterable[str]) -> bool:
    """Whether there is such an ability among these, even if it lacks its number."""
    return any(
        _NOTES_OF_GUNS.fullmatch(fold(text))
        or any(read_ability(each).rule in _RULES_OF_GUNS for each in (text, f"{text} 1"))
        for text in abilities
    )
