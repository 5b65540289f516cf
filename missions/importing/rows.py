"""The model and the weapon on one row of a spreadsheet."""

import re
from typing import TypeAlias

from django.utils.translation import gettext as _

from common.search import fold
from engine.data.stats import NO_SAVE, SHEET_STATS, Stat
from engine.rules.weapon_abilities import NOTE, read_ability
from missions.importing.units import Loss, Model, Weapon
from missions.importing.values import Values, brief, is_nothing, label, words_in

# The texts of a row, by column.
Cells: TypeAlias = dict[str, str]

_CLASSES = {
    **{name: name for name in ("tank", "sniper", "berserker", "commando", "medic", "scout")},
    "cecchino": "sniper",
    "berserk": "berserker",
    "medico": "medic",
    "esploratore": "scout",
}
_MELEE = ("mischia", "da mischia", "corpo a corpo", "cac", "melee", "close combat")
_RANGED = ("distanza", "a distanza", "tiro", "da tiro", "sparo", "ranged", "range", "shooting")
_OF_A_WEAPON = {
    Stat.RANGE: "range",
    Stat.ATTACKS: "attacks",
    Stat.STRENGTH: "weapon_strength",
    Stat.HIT: "skill",
    Stat.AP: "ap",
    Stat.DAMAGE: "damage",
}


def _unreadable(field: str, text: str, losses: list[Loss]) -> None:
    if not is_nothing(text):
        losses.append(Loss(field, _("“%(text)s” cannot be read as a value.") % {"text": brief(text)}))


def model_in(cells: Cells, losses: list[Loss]) -> Model:
    model = Model(cells["name"], keywords=words_in(cells.get("keywords", "")))
    values = Values({stat: cells.get(stat.value, "") for stat in SHEET_STATS}, "", losses)
    for stat in SHEET_STATS:
        model[stat] = values.number(stat)
    if cells.get("save") in tuple("-–—"):
        model[Stat.SAVE] = NO_SAVE
    model.class_id = _CLASSES.get(fold(cells.get("class", "")))
    if not model.class_id:
        _unreadable(_("Class"), cells.get("class", ""), losses)
    if count := re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0{1,2})?", cells.get("count", "")):
        model.count = int(count[1])
    else:
        _unreadable(_("Models in a unit"), cells.get("count", ""), losses)
    return model


def weapon_in(cells: Cells, losses: list[Loss]) -> Weapon:
    name, kind = cells.get("weapon", _("Weapon")), fold(cells.get("type", ""))
    texts = {stat: cells.get(column, "") for stat, column in _OF_A_WEAPON.items()}
    texts[Stat.HIT] = texts[Stat.HIT].removesuffix("+")
    values = Values(texts, name, losses)
    reach = None if fold(texts[Stat.RANGE]) in _MELEE else values.number(Stat.RANGE)
    if kind not in (*_MELEE, *_RANGED):
        _unreadable(label(name, _("Type")), cells.get("type", ""), losses)
    if kind in _MELEE and reach:
        losses.append(Loss(label(name, _("Range")), _("A melee weapon has none, so it is left out.")))
    ranged = kind in _RANGED or (kind not in _MELEE and bool(reach))
    abilities = words_in(cells.get("abilities", ""))
    return Weapon(
        name,
        "ranged" if ranged else "melee",
        range=reach if ranged else None,
        attacks=values.dice(Stat.ATTACKS),
        strength=values.number(Stat.STRENGTH),
        skill=values.number(Stat.HIT),
        ap=values.number(Stat.AP),
        damage=values.dice(Stat.DAMAGE),
        abilities=[text if read_ability(text).rule == NOTE else text.lower() for text in abilities],
    )
