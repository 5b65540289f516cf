"""Finding an invulnerable save, or the roll that ignores wounds, in the prose of an ability."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.data.stats import Stat
from missions.importing.units import Reminder

# In English, Spanish, Italian, French and German.
_NAMES = {
    Stat.INVULNERABLE: (
        r"invulnerable sav(?:e|ing throw)|invuln save|salvaci[oó]n invulnerable|salvezza invulnerabile"
        r"|sauvegarde invuln[ée]rable|rettungswurf"
    ),
    Stat.IGNORE_WOUNDS: (
        r"feel no pain|no hay dolor|insensibile al dolore|insensible [aà]l?(?: la)? d(?:olor|ouleur)"
        r"|verletzungen ignorieren"
    ),
}
_CONDITION = re.compile(
    r"\*|\b(against|while|whilst|if|when|whenever|until|unless|only|during|once|excluding|except|ranged|melee"
    r"|each time|within|friendly|enemy|select|instead|cannot|loses?|aura|vs|after|attached|leading"
    r"|contra|mientras|si|cuando|hasta|s[oó]lo|durante|vez|excepto|distancia|combate|amigas?|enemigas?|elige"
    r"|contro|mentre|se|quando|finch[eé]|fino|volta|eccetto|distanza|mischia|entro|amic[ah]e?|nemic[ah]e?"
    r"|contre|tant|quand|lorsque|jusqu|fois|sauf|amies?|ennemies?"
    r"|gegen|solange|wenn|bis|nur|einmal|innerhalb|befreundeten?)\b",
    re.IGNORECASE,
)
_WHOLE_UNIT = re.compile(r"\b(unit|unidad|unità|unité|einheit)\b", re.IGNORECASE)
_SOMETHING_MORE = re.compile(r"[,;]|\. |\b(and|y|e|et|und)\b", re.IGNORECASE)
_ROLL = re.compile(r"\b([2-6]) ?\+|^([2-6])$")


class Save(NamedTuple):
    """`is_all` says that the ability does nothing else, and so needs no reminder."""

    stat: Stat
    roll: int
    wording: str
    conditional: bool
    is_all: bool

    @property
    def is_for_the_unit(self) -> bool:
        return bool(_WHOLE_UNIT.search(self.wording))


def _rolls(text: str) -> set[int]:
    return {int(match[1] or match[2]) for match in _ROLL.finditer(text)}


def _save(stat: Stat, rolls: set[int], wording: str, *, is_all: bool) -> Save:
    return Save(stat, min(rolls), wording, len(rolls) > 1 or bool(_CONDITION.search(wording)), is_all)


def saves_in(ability: Reminder) -> Iterator[Save]:
    for stat, name in _NAMES.items():
        if re.search(name, ability.name, re.IGNORECASE):
            # A text with no roll in it only explains the rule that the name gives.
            own_words = _rolls(ability.text) and not re.search(r"\bx\+", ability.text, re.IGNORECASE)
            wording = f"{ability.name} {ability.text}" if own_words else ability.name
            if rolls := _rolls(ability.name) | (_rolls(ability.text) if own_words else set()):
                yield _save(stat, rolls, wording, is_all=True)
            continue
        phrase = rf"\b([2-6]) ?\+{{1,3}} (?:{name})|(?:{name})\W{{1,3}}(?:(?:of|de|di|da|von) )?([2-6]) ?\+"
        if found := list(re.finditer(phrase, ability.text, re.IGNORECASE)):
            # What comes before may be a condition for the rest. Later sentences are about something else.
            wording = ability.text[: found[0].end()] + ability.text[found[0].end() :].partition(". ")[0]
            is_all = not _SOMETHING_MORE.search(ability.text)
            yield _save(stat, {int(found[0][1] or found[0][2])}, wording, is_all=is_all)


def is_about_a_save(name: str) -> bool:
    return any(re.search(pattern, name, re.IGNORECASE) for pattern in _NAMES.values())
