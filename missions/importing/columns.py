"""A spreadsheet's columns, and what people call them in either language."""

import re
from collections.abc import Sequence

from common.search import fold
from engine.data.stats import SHEET_STATS
from missions.importing.ranges import OTHER_LENGTHS

# The Italian and the English header, then other spellings.
HEADERS = {
    "name": ("Nome", "Name", "Personaggio", "PG", "Character", "Unità", "Unit"),
    "class": ("Classe", "Class"),
    "move": ("Movimento", "Move", "Movement", "Mov", "M"),
    "strength": ("Forza", "Strength", "F", "S", "Str"),
    "toughness": ("Costituzione", "Toughness", "Resistenza", "Constitution", "Cos", "T"),
    "wounds": ("PF", "Wounds", "Punti ferita", "Ferite", "Hit points", "HP", "W"),
    "melee_skill": ("Mischia", "Melee", "Abilità in mischia", "Melee skill", "Weapon skill", "WS", "AC"),
    "ballistic_skill": (
        *("Balistica", "Ballistic", "Abilità balistica", "Ballistic skill", "Ballistics"),
        *("Sparo", "Shooting", "BS", "AB"),
    ),
    "save": ("Armatura", "Save", "Salvezza", "Tiro salvezza", "Armour", "Armor", "Armour save", "Sv", "TS"),
    "weapon": ("Arma", "Weapon", "Armi", "Weapons", "Nome arma", "Weapon name"),
    "type": ("Tipo", "Type", "Tipo arma", "Weapon type"),
    "range": ("Gittata", "Range", "Portata"),
    "attacks": ("Attacchi", "Attacks", "A", "Att"),
    "damage": ("Danno", "Damage", "Danni", "D"),
    "ap": ("AP", "AP", "PA", "VP", "Penetrazione", "Perforazione", "Armour penetration"),
    "abilities": ("Abilità", "Abilities", "Ability", "Abilità arma", "Weapon abilities"),
    "weapon_strength": ("Forza arma", "Weapon strength", "Forza dell'arma"),
    "skill": ("Colpire", "To hit", "Skill"),
    "count": ("Modelli", "Models", "Quantità", "Count"),
    "invulnerable": ("Invulnerabile", "Invulnerable", "Salvezza invulnerabile", "Invulnerable save", "InSv"),
    "ignore_wounds": (
        "Ignora le ferite",
        "Ignores wounds",
        "Ignora ferite",
        "Insensibile al dolore",
        "Feel No Pain",
        "FNP",
    ),
    "keywords": ("Parole chiave", "Keywords"),
    "weapon_count": (
        *("Numero armi", "Weapon count", "Quantità arma", "Quantità armi", "N. armi"),
        *("Copie", "Copies", "Number of weapons"),
    ),
    "reminders": (
        *("Abilità speciali", "Special abilities", "Abilità unità", "Abilità dell'unità", "Unit abilities"),
        *("Regole speciali", "Special rules", "Poteri", "Powers"),
    ),
    "notes": ("Note", "Notes"),
}
# Any other value of a sheet goes by its name in the code.
HEADERS |= {stat.value: (stat.value, stat.value) for stat in SHEET_STATS if stat not in HEADERS}
# The format writes these two values as one, such as `7/8`.
PAIR = "strength/toughness"
_PAIR_HEADERS = (
    "Forza/Costituzione",
    "Strength/Toughness",
    "Forza/Resistenza",
    "F/C",
    "F/Cos",
    "For/Cos",
    "S/T",
)

OF_A_WEAPON = (
    *("weapon", "type", "range", "attacks", "damage", "ap"),
    *("abilities", "weapon_strength", "skill", "weapon_count"),
)
# On any row of a unit, these add to what it has.
ADDING = ("keywords", "reminders", "notes")
OF_A_MODEL = tuple(column for column in HEADERS if column not in (*OF_A_WEAPON, *ADDING))
LENGTHS = ("move", "range")
TEXT = ("name", "class", "weapon", "type", "abilities", *ADDING)

# These may mean something else, so they count only where no other header names the column.
_LIKELY = {
    "range": ("Raggio", "Distanza", "Distance", "Git", "Gitt", "Rng"),
    "attacks": ("Colpi", "Attacco", "Attack", "Shots", "Atk"),
    "ap": ("Pen", "Perf", "Penetration", "Penetrazione armatura", "Armor penetration", "Rend"),
    "damage": ("Dmg",),
    "count": ("Numero", "Num", "Miniature", "Qtà", "Qty", "Quantity", "Number"),
}
_UNUSED = (
    *("Punti", "Points", "Pts", "Costo", "Cost", "Fazione", "Faction", "Giocatore", "Player"),
    *("Ld", "Leadership", "Disciplina", "OC"),
)
_LENGTH = re.compile(rf"\b(?:in )?(cm|centimetri|centimet(?:re|er)s|pollici|inch(?:es)?|{OTHER_LENGTHS})$")
_NUMBER_OF = re.compile(r"^(?:no?|nr|num|numero|number) (?:di |of )?")


def _by_spelling(headers: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {fold(spelling): column for column, spellings in headers.items() for spelling in spellings}


_COLUMNS, _LIKELY_COLUMNS = _by_spelling(HEADERS | {PAIR: _PAIR_HEADERS}), _by_spelling(_LIKELY)


def _look_up(header: str, columns: dict[str, str]) -> str | None:
    words = fold(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", header[:80]))
    if column := columns.get(words):
        return column
    if (column := columns.get(_NUMBER_OF.sub("", words))) in ("attacks", "count", "wounds"):
        return column
    return column if (column := columns.get(_LENGTH.sub("", words).strip())) in LENGTHS else None


def column_of(header: str) -> str | None:
    """The column that a header names, whatever is in brackets, as in `Gittata (pollici)`."""
    return _look_up(header, _COLUMNS)


def likely_column_of(header: str) -> str | None:
    return _look_up(header, _LIKELY_COLUMNS)


def is_unused(header: str) -> bool:
    """Whether it names something that a sheet has no place for."""
    return fold(header[:80]) in map(fold, _UNUSED)


def unit_in(header: str) -> str:
    """What a header says that its lengths are measured in, unless that is inches."""
    words = fold(header[:80])
    # Alone, `M` is Movement.
    found = None if words == "m" else _LENGTH.search(words)
    if not found or found[1].startswith(("pollici", "inch")):
        return ""
    return "cm" if found[1].startswith("centimet") else found[1]


def is_header(cells: Sequence[str]) -> bool:
    columns = set(map(column_of, filter(None, cells))) - {None}
    return "name" in columns and len(columns) >= 3
