"""A roster's prose. Only the invulnerable save is understood; the rest is listed by name."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.refusals import listed
from engine.data.stats import Stat
from missions.importing import selections as tree
from missions.importing.trees import Node
from missions.importing.units import Loss
from missions.importing.values import brief, is_nothing, label
from rulebook.effects import STATS

_ROLL = re.compile(r"\b([2-6]) ?\+|^([2-6])$")
_CONDITION = re.compile(
    r"\*|\b(against|while|if|when|until|unless|only|during|once|excluding|ranged|melee)\b", re.IGNORECASE
)
_EMPHASIS = re.compile(r"\*\*|\^\^")


def _is_invulnerable_save(ability: Node) -> bool:
    return ability.get("name").lower().startswith("invulnerable save")


def _wordings(selections: list[Node]) -> Iterator[str]:
    for selection in selections:
        for ability in filter(_is_invulnerable_save, selection.all("profiles") + selection.all("rules")):
            parts = (*tree.characteristics(ability).values(), ability.get("description"))
            rest_of_name = ability.get("name")[len("invulnerable save") :]
            yield _EMPHASIS.sub("", " ".join((*parts, rest_of_name))).strip()


def _is_for_another(wording: str, name: str, companions: set[str]) -> bool:
    text = wording.casefold()
    named = any(companion.casefold() in text for companion in companions)
    return named and name.casefold() not in text and "models in this unit" not in text


def invulnerable_save(
    name: str, companions: set[str], written: str, selections: list[Node], losses: list[Loss]
) -> int | None:
    """A model's invulnerable save.

    `written` is the 11th edition's own value. A save that holds only sometimes is left to the master.
    """
    field, saves = label(name, STATS[Stat.INVULNERABLE]), list[int]()
    for wording in (written, *_wordings(selections)):
        if is_nothing(wording) or _is_for_another(wording, name, companions):
            continue
        rolls = {int(match[1] or match[2]) for match in _ROLL.finditer(wording)}
        if len(rolls) == 1 and not _CONDITION.search(wording):
            saves.extend(rolls)
        elif rolls:
            why = _("It has a condition, so it is left out: “%(text)s”")
            losses.append(Loss(field, why % {"text": wording[:200]}))
        else:
            losses.append(Loss(field, _("“%(text)s” cannot be read as a value.") % {"text": brief(wording)}))
    return min(saves, default=None)


def list_the_rest(unit: Node, losses: list[Loss]) -> None:
    abilities, bare = [], []
    for part in (unit, *tree.descendants(unit)):
        read = set(tree.profiles(part, tree.UNIT, tree.RANGED, tree.MELEE))
        # A weapon's rules only spell out its keywords.
        rules = [] if part.get("type") == "upgrade" and read else part.all("rules")
        prose = [each for each in part.all("profiles") + rules if not _is_invulnerable_save(each)]
        abilities += [brief(each.get("name")) for each in prose if each not in read]
        if part.get("type") == "upgrade" and not (part.all("profiles") or rules or tree.children(part)):
            bare.append(brief(tree.name_of(part)))
    if abilities:
        losses.append(Loss(_("Abilities"), _("Left out: %(names)s.") % {"names": listed(abilities)}))
    if bare:
        why = _("Left out, having no profile in the file: %(names)s.")
        losses.append(Loss(_("Weapons and wargear"), why % {"names": listed(bare)}))
