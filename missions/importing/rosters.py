"""The units of a 10th- or 11th-edition roster."""

from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refused, listed
from engine.data.stats import Stat
from engine.names import NAME_LENGTH
from missions.importing import abilities, translations
from missions.importing import selections as tree
from missions.importing.limits import MOST_KINDS, MOST_PROFILES, MOST_ROWS, unknown_format
from missions.importing.trees import Node
from missions.importing.units import Loss, Model, Reading, Reminder, Unit
from missions.importing.values import Values, brief, label
from missions.importing.weapons import arm
from rulebook.effects import STATS

GAME_SYSTEMS = ("sys-352e-adc2-7639-d6a9", "sys-352e-adc2-7639-d610")

_CHARACTERISTICS = {
    Stat.MOVE: "M",
    Stat.TOUGHNESS: "T",
    Stat.SAVE: "SV",
    Stat.WOUNDS: "W",
    Stat.INVULNERABLE: "INSV",
}


def read_roster(root: Node) -> Reading:
    if root.tag in ("catalogue", "gameSystem"):
        raise Refused(
            _("This is a catalogue, not a roster. Build an army in your app and export its roster.")
        )
    if root.tag != "roster":
        raise unknown_format()
    if root.get("gameSystemId") not in GAME_SYSTEMS:
        raise Refused(
            _("This roster is for “%(game)s”, another game or edition. Only the 10th and 11th can be read.")
            % {"game": brief(root.get("gameSystemName") or root.get("gameSystemId") or "?")}
        )
    units = [unit for force in root.all("forces") for unit in tree.units_in(force)]
    if sum(1 for unit in units for _each in (unit, *tree.descendants(unit))) > MOST_ROWS:
        raise Refused(_("The roster has more than %(most)s selections.") % {"most": MOST_ROWS})
    layouts = list(map(_layout, units))
    if sum(layout.profiles for layout in layouts) > MOST_PROFILES:
        why = _("The roster has more than %(most)s profiles, rules and keywords. Split it.")
        raise Refused(why % {"most": MOST_PROFILES})
    return Reading([_unit(*layout) for layout in layouts])


class _Layout(NamedTuple):
    """A unit, the path to each kind of model in it, and what hangs on each step of a path."""

    selection: Node
    paths: list[tuple[Node, ...]]
    gear: dict[Node, list[Node]]

    @property
    def profiles(self) -> int:
        """What kinds of model share is read, and so counted, once for each."""
        held = {
            holder: sum(
                len(part.all(group)) for part in parts for group in ("profiles", "rules", "categories")
            )
            for holder, parts in self.gear.items()
        }
        return sum(held[step] for path in self.paths for step in path)


def _layout(selection: Node) -> _Layout:
    paths = tree.model_paths(selection)
    if len(paths) > MOST_KINDS:
        why = _("“%(name)s” has more than %(most)s kinds of model.")
        raise Refused(why % {"name": brief(tree.name_of(selection)), "most": MOST_KINDS})
    # The models first, so that their own weapons come before those of the unit.
    holders = dict.fromkeys((*(path[-1] for path in paths), *(step for path in paths for step in path)))
    return _Layout(selection, paths, {holder: list(_gear(holder, holders)) for holder in holders})


def _unit(selection: Node, paths: list[tuple[Node, ...]], gear: dict[Node, list[Node]]) -> Unit:
    losses = list[Loss]()
    kinds = {path[-1]: _model(path, gear, losses) for path in paths}
    held = []
    for holder, parts in gear.items():
        bearers = [holder] if holder in kinds else [path[-1] for path in paths if holder in path]
        models = sum(kinds[bearer].count for bearer in bearers)
        held += [(part, bearers, models if part is holder else tree.number_of(part)) for part in parts]
    for part, bearers, number in held:
        arm([kinds[bearer] for bearer in bearers], part, number, losses)
        for bearer in bearers:
            kinds[bearer].abilities += abilities.owners_notes(part)
    # A sheet has room for few, so the game's general rules come last.
    for prose in (abilities.abilities_of, abilities.rules_of):
        for part, bearers, number in held:
            for ability in prose(part):
                abilities.give(ability, bearers, number, kinds, losses)
    for model in kinds.values():
        model.take_values_from_weapons()
        model.abilities = list(dict.fromkeys(model.abilities))
    for holder, parts in gear.items():
        if bare := [brief(tree.name_of(part)) for part in parts if part not in gear and _is_bare(part)]:
            whose = kinds[holder].name if holder in kinds and len(kinds) > 1 else ""
            why = _("Left out, having no profile in the file: %(names)s.")
            losses.append(Loss(label(whose, _("Weapons and wargear")), why % {"names": listed(bare)}))
    named = bool(selection.get("customName"))
    return Unit(tree.name_of(selection), list(kinds.values()), list(dict.fromkeys(losses)), named)


def _is_bare(part: Node) -> bool:
    """A mark such as Warlord has no profile either, but is a keyword."""
    is_a_mark = any(category.get("name") == part.get("name") for category in part.all("categories"))
    return not (part.all("profiles") or part.all("rules") or tree.children(part) or is_a_mark)


def _gear(holder: Node, others: Container[Node]) -> Iterator[Node]:
    yield holder
    for child in tree.children(holder):
        if child not in others:
            yield from _gear(child, others)


def _model(path: tuple[Node, ...], gear: dict[Node, list[Node]], losses: list[Loss]) -> Model:
    selection, name = path[-1], tree.name_of(path[-1])
    written = _unit_profile(selection, [part for step in reversed(path) for part in gear[step]], losses)
    texts = {stat: written.get(key, "") for stat, key in _CHARACTERISTICS.items()}
    model = Values(texts, name, losses).model(name)
    model.count, model.named = tree.number_of(selection), bool(selection.get("customName"))
    # A star marks a save that holds only sometimes.
    if "*" in model.unread.get(Stat.INVULNERABLE, ""):
        starred = model.unread.pop(Stat.INVULNERABLE)
        model.abilities.append(Reminder(str(STATS[Stat.INVULNERABLE]), starred))
        abilities.only_a_reminder(Stat.INVULNERABLE, starred, losses)
    categories = (category.get("name") for step in path for category in step.all("categories"))
    keywords = (translations.keyword(each.rpartition(": ")[2]) for each in categories if each)
    model.keywords = list(dict.fromkeys(keywords))
    return model


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:NAME_LENGTH], other[:NAME_LENGTH]).ratio()


def _unit_profile(model: Node, nearest_first: list[Node], losses: list[Loss]) -> dict[str, str]:
    found = next(filter(None, (tree.profiles(part, tree.UNIT) for part in nearest_first)), None)
    field, name = label(tree.name_of(model), _("Profile")), model.get("name")
    if not found:
        losses.append(Loss(field, _("The file has no profile for this model.")))
        return {}
    # Only where position cannot decide does the name, and never the one that the owner gave.
    best = max(found, key=lambda each: _likeness(each.get("name"), name))
    written = tree.characteristics(best)
    if best.get("name") != name and any(tree.characteristics(each) != written for each in found):
        why = _("The file has several profiles here: “%(name)s” is used.")
        losses.append(Loss(field, why % {"name": brief(best.get("name"))}))
    return written
