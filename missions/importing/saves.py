"""Finding an invulnerable save, or the roll that ignores wounds, in the prose of an ability.

A condition can be worded in endless ways, so only the wordings that plainly have none are listed here.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.data.stats import Stat
from missions.importing.units import Reminder

# In English, Spanish, Italian, French and German.
_NAMES = {
    Stat.INVULNERABLE: (
        r"invulnerable sav(?:e|ing throw)|invuln save|salvaci[oó]n invulnerable"
        r"|(?:tiro )?salvezza invulnerabile|sauvegarde invuln[ée]rable|rettungswurf"
    ),
    Stat.IGNORE_WOUNDS: (
        r"feel no pain|no hay dolor|insensibile al dolore|insensible [aà]l?(?: la)? d(?:olor|ouleur)"
        r"|verletzungen ignorieren"
    ),
}
_ANY_NAME = "|".join(_NAMES.values())
_WHO = (
    r"it|this (?:model|unit|fortification)|the bearer(?:'s unit)?"
    r"|(?:(?:all |the )?models|(?:each|every) model) in (?:this|the bearer's) unit"
    r"|el portador|est[ae] (?:miniatura|modelo|unidad)"
    r"|l[ao]s (?:miniaturas|modelos) (?:de|en) (?:esta unidad|la unidad del portador)"
    r"|il portatore|questo modello|quest(?:a |')unità|i modelli (?:di|in) quest(?:a |')unità"
    r"|le porteur|cette (?:figurine|unité)|les figurines de cette unité"
    r"|der träger|dieses modell|diese einheit|(?:die )?modelle (?:in )?dieser einheit"
)
_HAS = r"has|have|gains?|tienen?|ha|hanno|a|ont|hat|haben"
_A = r"(?:(?:an?|the|un[ae]?|einen|l'abilità|la habilidad|l'aptitude|die fähigkeit) )?"
_OF = r"\W{1,3}(?:(?:of|de|di|da|von) )?"
_NEEDED = r"[2-6] ?\+{1,3}"
_A_SAVE = rf"{_A}(?:{_NEEDED} (?:{_ANY_NAME})|(?:{_ANY_NAME}){_OF}{_NEEDED}\)?)(?: ability)?"
_A_TRAIT = r"the(?: [\w-]+){1,3} (?:ability|keyword)|an?(?: \w+){1,2} characteristic of \d+[+\"]?"
_AND = r"(?:,? (?:and|y|e|et|und)|,) "
# What may follow a save and takes nothing from it, as long as it does not speak of the save again.
_ASIDE = re.compile(r"(?:,? and each time|,? but (?:it )?loses the \w+ keyword|\. in addition,)[^.]{0,300}$")
_REFERS_BACK = re.compile(rf"\b(?:sav(?:e|ing)|ability|this effect|instead|only|{_ANY_NAME})\b")
_NO_REROLLS = r"you cannot re-?roll [^.,;]*"
_NO_REROLLS_AT_THE_END = re.compile(rf"\. {_NO_REROLLS}$")
# The general rule, whose roll is in the ability's name.
_EXPLAINS = re.compile(r"\bx\+", re.IGNORECASE)
_WHOLE_UNIT = re.compile(r"\b(unit|unidad|unità|unité|einheit)\b", re.IGNORECASE)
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


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split()).rstrip(". ")


def _rolls(text: str) -> set[int]:
    return {int(match[1] or match[2]) for match in _ROLL.finditer(text)}


def _without_asides(text: str) -> str:
    text = _NO_REROLLS_AT_THE_END.sub("", text)
    aside = _ASIDE.search(text)
    return text[: aside.start()] if aside and not _REFERS_BACK.search(aside[0]) else text


def _is_a_model(words: str, models: Collection[str]) -> bool:
    return bool({words, re.sub(r"^the | models?$", "", words)} & set(map(_plain, models)))


def _only_gives(text: str, gift: str, models: Collection[str]) -> bool:
    """Whether the text is no more than “Somebody has this, and this”."""
    found = re.fullmatch(rf"(.{{1,80}}?) (?:{_HAS}) (?:{gift})(?:{_AND}(?:{gift})){{0,3}}", text)
    return bool(found and (re.fullmatch(_WHO, found[1]) or _is_a_model(found[1], models)))


def _named_after(stat: Stat, ability: Reminder, models: Collection[str]) -> Iterator[Save]:
    text = "" if _EXPLAINS.search(ability.text) else _plain(ability.text)
    if not (rolls := _rolls(ability.name) | _rolls(text)):
        return
    rest_of_name = re.sub(rf"{_NAMES[stat]}|{_NEEDED}", "", _plain(ability.name)).strip(" :-–()[]")
    core = _without_asides(text)
    # Under such a name, the text may call the save anything.
    is_all = bool(re.fullmatch(rf"|[2-6] ?\+*|{_A_SAVE}", core)) or _only_gives(
        core, rf"{_A_SAVE}|an? {_NEEDED} \w+", models
    )
    plain = is_all or _only_gives(core, f"{_A_SAVE}|{_A_TRAIT}", models)
    always = plain and len(rolls) == 1 and (not rest_of_name or _is_a_model(rest_of_name, models))
    yield Save(stat, min(rolls), f"{ability.name} {core}", not always, is_all and core == text)


def _told_in(stat: Stat, ability: Reminder, models: Collection[str]) -> Iterator[Save]:
    name, text = _NAMES[stat], _plain(ability.text)
    phrases = re.findall(rf"\b{_NEEDED} (?:{name})|(?:{name}){_OF}{_NEEDED}", text)
    if rolls := _rolls(" ".join(phrases)):
        core = _without_asides(text)
        always = len(rolls) == 1 and _only_gives(core, f"{_A_SAVE}|{_A_TRAIT}", models)
        yield Save(stat, min(rolls), core, not always, _only_gives(text, _A_SAVE, models))


def saves_in(ability: Reminder, models: Collection[str] = ()) -> Iterator[Save]:
    """`models` has the names by which the text may call those who have the save."""
    for stat, name in _NAMES.items():
        read = _named_after if re.search(name, ability.name, re.IGNORECASE) else _told_in
        yield from read(stat, ability, models)


def is_about_a_save(name: str) -> bool:
    return bool(re.search(_ANY_NAME, name, re.IGNORECASE))


def only_bars_rerolls(note: str) -> bool:
    return bool(re.fullmatch(_NO_REROLLS, _plain(note)))
