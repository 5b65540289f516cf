"""A spreadsheet's columns, and what people call them in either language."""

import re
from collections.abc import Sequence

from common.search import fold
from engine.data.stats import SHEET_STATS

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
    "attacks": ("Attacchi", "Attacks", "A"),
    "damage": ("Danno", "Damage", "Danni", "D"),
    "ap": ("AP", "AP", "PA", "VP", "Penetrazione", "Armour penetration"),
    "abilities": ("Abilità", "Abilities", "Ability", "Abilità arma", "Weapon abilities"),
    "weapon_strength": ("Forza arma", "Weapon strength", "Forza dell'arma"),
    "skill": ("Colpire", "To hit", "Skill"),
    "count": ("Modelli", "Models", "Quantità", "Count"),
    "invulnerable": ("Invulnerabile", "Invulnerable", "Salvezza invulnerabile", "Invulnerable save", "InSv"),
    "ignore_wounds": ("Ignora le ferite", "Ignores wounds", "Ignora ferite", "Feel No Pain", "FNP"),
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
TEXT = ("name", "class", "weapon", "type", "abilities", *ADDING)

_COLUMNS = {
    fold(spelling): column
    for column, spellings in (HEADERS | {PAIR: _PAIR_HEADERS}).items()
    for spelling in spellings
}


def column_of(header: str) -> str | None:
    """The column that a header names. What is in brackets, as in `Gittata (pollici)`, is ignored."""
    return _COLUMNS.get(fold(re.sub(r"\([^()]*\)", "", header[:80])))


def is_header(cells: Sequence[str]) -> bool:
    columns = set(map(column_of, filter(None, cells))) - {None}
    return "name" in columns and len(columns) >= 3
