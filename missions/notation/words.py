"""The signs and words of the notation. Both languages are read, whichever the reader uses."""

import re
from collections.abc import Iterable

from common.search import fold
from engine.data.stats import SHEET_STATS, Stat
from missions.importing.columns import HEADERS
from missions.importing.rows import model_in
from missions.importing.units import COUNT

# A datasheet's values that the format has no use for.
UNUSED = "unused"

SIGNS = {
    "🩸": Stat.WOUNDS,
    "❤": Stat.WOUNDS,
    "🗡": Stat.MELEE_SKILL,
    "⚔": Stat.MELEE_SKILL,
    "🎯": Stat.BALLISTIC_SKILL,
    "🛡": Stat.SAVE,
    "💥": Stat.DAMAGE,
}
SIGN = f"[{''.join(SIGNS)}][\ufe0e\ufe0f]?"

_OTHER_LABELS = {
    Stat.STRENGTH: ("For",),
    Stat.TOUGHNESS: ("C", "R", "Cost"),
    Stat.MELEE_SKILL: ("Abilità mischia",),
    Stat.BALLISTIC_SKILL: ("Tiro", "Mira"),
    Stat.SAVE: ("AS",),
    Stat.INVULNERABLE: ("Inv", "Invuln", "TSI"),
    Stat.ATTACKS: ("Attacco", "Attack"),
    Stat.DAMAGE: ("Dmg",),
    Stat.AP: ("Penetrazione armatura",),
}
# What a value is called in a spreadsheet's heading, it may be called on a line.
LABELS: dict[str, tuple[str, ...]] = {
    **{
        stat: (*HEADERS[stat], *_OTHER_LABELS.get(stat, ()))
        for stat in (*SHEET_STATS, Stat.RANGE, Stat.ATTACKS, Stat.DAMAGE, Stat.AP)
    },
    Stat.HIT: HEADERS["skill"],
    COUNT: (*HEADERS["count"], "Modello", "Model", "Miniature"),
    UNUSED: ("Ld", "Leadership", "Disciplina", "OC"),
}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest that is there. `à` may be typed as `a` or `a'`."""
    longest_first = sorted(set(spellings), key=lambda spelling: (-len(spelling), spelling))
    return "(?:" + "|".join(map(re.escape, longest_first)).replace("à", "(?:à|a['’]?)") + ")"


def _opening(*spellings: str, then: str) -> re.Pattern[str]:
    return re.compile(f"{any_of(spellings)}{then}", re.IGNORECASE)


_COLON, _COLON_OR_SPACE = " ?: ?", "(?: ?: ?| )"
CLASS = _opening("classe", "class", then=_COLON_OR_SPACE)
CLASS_ABILITY = _opening("abilità di classe", "abilità base", "class ability", then=_COLON)
ABILITY = _opening("abilità", "ability", "abilities", "promemoria", "reminder", then=_COLON)
KEYWORDS = _opening("parole chiave", "parola chiave", "keywords", "keyword", then=_COLON)
NAME = _opening("nome", "name", then=_COLON)
SQUAD = _opening("squadra", "squad", then=_COLON)
MODE = _opening("modo di", "modalità di", "profilo di", "mode of", "profile of", then=_COLON_OR_SPACE)
_WEAPONS = (
    *("arma", "armi", "armi a distanza", "armi da tiro", "armi da mischia", "a distanza", "mischia"),
    *("weapon", "weapons", "ranged weapons", "melee weapons", "ranged", "melee"),
)
WEAPON = _opening(*_WEAPONS, then=r"(?: \d)? ?: ?(?=[^\W\d]{2}|\d{1,2} ?[x×]|«)")
HEADING = _opening(*_WEAPONS, "abilità", "abilities", then=" ?:?")
WAVE = _opening("ondata", "wave", "round", "turno", "missione", "mission", "stage", then=r" \d{1,2} ?:?")
NO_SAVE = _opening("no", "none", "nessuna", "nessuno", then="(?: |$)")
# What stands for a range, and is none that a sheet can hold.
ODD_RANGE = re.compile(
    r"(?<![^\s,;(])(?:\d{1,3}(?:[-–—~÷]\d{1,3}|p)|sagoma|template)(?![^\s,;).])", re.IGNORECASE
)
CONDITION = _opening(
    *(
        "contro",
        "solo",
        "soltanto",
        "se",
        "quando",
        "mentre",
        "finché",
        "durante",
        "tranne",
        "in",
        "nel",
        "nella",
    ),
    *("against", "vs", "only", "if", "when", "while", "until", "during", "except", "unless", "on"),
    then=r"\b",
)
FIRES_EVERYTHING = _opening(
    "spara con tutto", "spara tutto", "spara con tutte le armi", "fires everything", "fires all", then=r"\.?"
)


def after(opening: re.Pattern[str], text: str) -> str | None:
    """What follows these opening words, or None if the text does not begin with them."""
    found = opening.match(text)
    return text[found.end() :].strip() if found else None


def class_named(name: str) -> str | None:
    """One of the format's classes, as a spreadsheet may name it."""
    return model_in({"name": "", "class": fold(name)}, []).class_id
