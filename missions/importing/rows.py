"""The model and the weapon on one row of a spreadsheet."""

import re
from collections.abc import Collection
from typing import TypeAlias

from django.utils.translation import gettext as _

from common.search import fold
from engine.data.stats import SHEET_STATS, Stat
from engine.rules.weapon_abilities import NOTE, read_ability
from missions.importing.columns import OF_A_WEAPON
from missions.importing.ranges import MELEE_WORDS, means_melee, only_guns_have
from missions.importing.units import COUNT, Loss, Model, Reminder, Weapon
from missions.importing.values import Values, brief, is_nothing, label, whole_number, words_in
from rulebook.effects import STATS

# The texts of a row, by column.
Cells: TypeAlias = dict[str, str]

_CLASSES = {
    **{name: name for name in ("tank", "sniper", "berserker", "commando", "medic", "scout")},
    "cecchino": "sniper",
    "berserk": "berserker",
    "medico": "medic",
    "esploratore": "scout",
}
_RANGED = ("distanza", "a distanza", "tiro", "da tiro", "sparo", "ranged", "range", "shooting")
_OF_A_WEAPON = {
    Stat.RANGE: "range",
    Stat.ATTACKS: "attacks",
    Stat.STRENGTH: "weapon_strength",
    Stat.HIT: "skill",
    Stat.AP: "ap",
    Stat.DAMAGE: "damage",
}
# As the format's notation counts them: `Guardie x5` and `1x Lanciarazzi`.
_COUNTED_MODELS = re.compile(r"(.+) [x×]([1-9][0-9]?)")
_COUNTED_WEAPON = re.compile(r"([1-9][0-9]?) ?[x×] (.+)")
_NEXT_ABILITY = re.compile(r"(?<=[.;]) (?=[^.:;]{1,60}:)")


def _unreadable(field: str, text: str, losses: list[Loss]) -> None:
    if not is_nothing(text):
        losses.append(Loss(field, _("“%(text)s” cannot be read as a value.") % {"text": brief(text)}))


def _count(text: str, unread: dict[str, str]) -> int | None:
    count = whole_number(text)
    if count is None and not is_nothing(text):
        unread[COUNT] = brief(text)
    return count


def model_in(cells: Cells, losses: list[Loss]) -> Model:
    name, count = cells["name"], cells.get("count", "")
    if not count and (counted := _COUNTED_MODELS.fullmatch(name)):
        name, count = counted.groups()
    model = Values({stat: cells.get(stat.value, "") for stat in SHEET_STATS}, "", losses).model(name)
    model.count = _count(count, model.unread) or 1
    model.class_id = _CLASSES.get(fold(cells.get("class", "")))
    if not model.class_id:
        _unreadable(_("Class"), cells.get("class", ""), losses)
    # A sheet has these whatever its weapons, for its bare hands.
    for stat in (Stat.STRENGTH, Stat.MELEE_SKILL):
        if model[stat] is None:
            model.unread.setdefault(stat.value, brief(cells.get(stat.value, "")))
    return model


def has_weapon(cells: Cells) -> bool:
    return any(not is_nothing(cells.get(column, "")) for column in OF_A_WEAPON if column != "abilities")


def reminders_in(cells: Cells) -> list[Reminder]:
    """A list of names, or of `Name: text`. With no weapon on the row, its abilities are the sheet's too."""
    reminders: list[Reminder] = []
    for text in (cells.get("reminders", ""), "" if has_weapon(cells) else cells.get("abilities", "")):
        for part in _NEXT_ABILITY.split(text):
            name, colon, rest = part.partition(":")
            *others, last = words_in(name) or [""]
            reminders += map(Reminder, others)
            if last or colon:
                reminders.append(Reminder(last or "?", rest.strip(" ;")))
    if not is_nothing(notes := cells.get("notes", "")):
        reminders.append(Reminder(_("Notes"), notes))
    return reminders


def _is_ranged(cells: Cells, name: str, losses: list[Loss], *, in_doubt: bool) -> bool:
    """With no type, whatever is written as a range makes it so, even if that cannot be read."""
    kind, reach = fold(cells.get("type", "")), cells.get("range", "")
    has_range = not is_nothing(reach) and not means_melee(reach)
    if kind in MELEE_WORDS and has_range:
        losses.append(Loss(label(name, _("Range")), _("A melee weapon has none, so it is left out.")))
    if kind in (*MELEE_WORDS, *_RANGED):
        return kind in _RANGED
    _unreadable(label(name, _("Type")), cells.get("type", ""), losses)
    if is_nothing(reach):
        # A type such as `Assault 2` is the older way to write an ability.
        return in_doubt or only_guns_have([*words_in(cells.get("abilities", "")), kind.rstrip("0123456789 ")])
    return has_range


def weapon_in(cells: Cells, own: Cells, in_doubt: Collection[Stat], losses: list[Loss]) -> Weapon:
    """`own` has the Strength and the skills of this row that are not the model's.

    The values `in_doubt` may be in a column that was left out, and so are asked for.
    """
    name, count = cells.get("weapon", _("Weapon")), cells.get("weapon_count", "")
    if not count and (counted := _COUNTED_WEAPON.fullmatch(name)):
        count, name = counted.groups()
    ranged = _is_ranged(cells, name, losses, in_doubt=Stat.RANGE in in_doubt)
    skill, other = ("ballistic_skill", "melee_skill") if ranged else ("melee_skill", "ballistic_skill")
    if other in own:
        why = _("This weapon does not use it, so “%(text)s” is left out.") % {"text": brief(own[other])}
        losses.append(Loss(label(name, STATS[Stat(other)]), why))
    texts = {stat: cells.get(column, "") for stat, column in _OF_A_WEAPON.items()}
    texts[Stat.STRENGTH] = texts[Stat.STRENGTH] or own.get("strength", "")
    texts[Stat.HIT] = texts[Stat.HIT] or own.get(skill, "")
    weapon = Values(texts, name, losses).weapon(name, ranged=ranged)
    weapon.unread |= {stat.value: "" for stat in in_doubt if stat != Stat.RANGE}
    weapon.total = _count(count, weapon.unread)
    abilities = words_in(cells.get("abilities", ""))
    weapon.abilities = [text if read_ability(text).rule == NOTE else text.lower() for text in abilities]
    return weapon
