"""A roster's prose. Saves that always hold become values, and the rest become reminders."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from engine.data.stats import Stat
from missions.importing import selections as tree
from missions.importing.saves import Save, is_about_a_save, saves_in
from missions.importing.trees import Node
from missions.importing.units import Loss, Model, Reminder
from missions.importing.values import brief
from rulebook.effects import STATS

_EMPHASIS = re.compile(r"\*\*|\^\^")


def _reminder(prose: Node) -> Reminder:
    written = (each.get("$text") for each in prose.all("characteristics")[: tree.CHARACTERISTICS_READ])
    text = " ".join(filter(None, (*written, prose.get("description"))))
    return Reminder(prose.get("name") or "?", _EMPHASIS.sub("", text))


def owners_notes(selection: Node) -> list[Reminder]:
    """They are never searched for values."""
    text = selection.get("customNotes")
    return [Reminder(_("Notes"), text)] if text else []


def abilities_of(selection: Node) -> Iterator[Reminder]:
    yield from map(_reminder, tree.profiles(selection, tree.PROSE))


def rules_of(selection: Node) -> Iterator[Reminder]:
    """Without those that only spell out a weapon's keywords, or an ability beside them."""
    abilities = list(abilities_of(selection))
    if tree.is_weapon(selection) or (abilities and not tree.children(selection) and _is_gear(selection)):
        return
    names = {ability.name for ability in abilities}
    # Such a rule would give a save without the ability's conditions.
    explained = {(save.stat, save.roll) for ability in abilities for save in saves_in(ability)}
    for rule in map(_reminder, selection.all("rules")):
        saves = {(save.stat, save.roll) for save in saves_in(rule)}
        if saves - explained if is_about_a_save(rule.name) else rule.name not in names:
            yield rule


def _is_gear(selection: Node) -> bool:
    return selection.get("type") == "upgrade" and not tree.profiles(selection, tree.UNIT)


def _named_in(save: Save, kinds: dict[Node, Model]) -> list[Node]:
    """The longest names first, so that a “Guard Captain” does not name the “Guard” too."""
    text, named = save.wording.casefold(), []
    for name in sorted({kind.get("name").casefold() for kind in kinds} - {""}, key=len, reverse=True):
        if name in text:
            named += [kind for kind in kinds if kind.get("name").casefold() == name]
            text = text.replace(name, "")
    return named


def _saved_by(save: Save, bearers: list[Node], copies: int, kinds: dict[Node, Model]) -> list[Node]:
    if named := _named_in(save, kinds):
        return list(kinds) if "models in this unit" in save.wording.casefold() else named
    if save.is_for_the_unit:
        return list(kinds)
    return bearers if copies >= sum(kinds[bearer].count for bearer in bearers) else []


def give(
    ability: Reminder, bearers: list[Node], copies: int, kinds: dict[Node, Model], losses: list[Loss]
) -> None:
    """Gives an ability to its `bearers`, which are among the `kinds` of a unit and have `copies` of it."""
    spent = []
    for save in saves_in(ability, [kind.get("name") for kind in kinds]):
        saved = [] if save.conditional else _saved_by(save, bearers, copies, kinds)
        for model in (kinds[kind] for kind in saved):
            model[save.stat] = min(save.roll, model[save.stat] or save.roll)
        spent.append(bool(saved) and save.is_all)
        if not saved:
            only_a_reminder(save.stat, ability.name, losses)
    for bearer in () if spent and all(spent) else bearers:
        kinds[bearer].abilities.append(ability)


def only_a_reminder(stat: Stat, name: str, losses: list[Loss]) -> None:
    why = _("“%(name)s” may have a condition, or not be for every model, so it is only a reminder.")
    losses.append(Loss(str(STATS[stat]), why % {"name": brief(name)}))
