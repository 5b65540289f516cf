"""The units of a 10th- or 11th-edition roster."""

from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refused
from engine.data.stats import Stat
from engine.names import NAME_LENGTH
from missions.importing import selections as tree
from missions.importing.abilities import invulnerable_save, list_the_rest
from missions.importing.limits import MOST_KINDS, MOST_PROFILES, MOST_ROWS, unknown_format
from missions.importing.selections import MELEE, RANGED, UNIT
from missions.importing.trees import Node
from missions.importing.units import Loss, Model, Reading, Unit, Weapon
from missions.importing.values import Values, brief, label, words_in

GAME_SYSTEMS = ("sys-352e-adc2-7639-d6a9", "sys-352e-adc2-7639-d610")

_OF_A_MODEL = {Stat.MOVE: "M", Stat.TOUGHNESS: "T", Stat.SAVE: "SV", Stat.WOUNDS: "W"}
_OF_A_WEAPON = {
    Stat.RANGE: "RANGE",
    Stat.ATTACKS: "A",
    Stat.BALLISTIC_SKILL: "BS",
    Stat.MELEE_SKILL: "WS",
    Stat.STRENGTH: "S",
    Stat.AP: "AP",
    Stat.DAMAGE: "D",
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
    name, losses = tree.name_of(selection), list[Loss]()
    models = {path[-1]: Model(tree.name_of(path[-1]), tree.number_of(path[-1])) for path in paths}
    for holder, parts in gear.items():
        under = (
            [models[holder]] if holder in models else [models[path[-1]] for path in paths if holder in path]
        )
        for part in parts:
            _arm(under, part, losses)
    for path in paths:
        model = models[path[-1]]
        companions = {other.name for other in models.values()} - {model.name}
        _read_values(model, companions, [part for step in reversed(path) for part in gear[step]], losses)
        _take_skills_from_weapons(model)
        categories = (category.get("name") for step in path for category in step.all("categories"))
        model.keywords = list(dict.fromkeys(each.removeprefix("Faction: ") for each in categories if each))
    list_the_rest(selection, losses)
    return Unit(name, list(models.values()), list(dict.fromkeys(losses)))


def _gear(holder: Node, others: Container[Node]) -> Iterator[Node]:
    yield holder
    for child in tree.children(holder):
        if child not in others:
            yield from _gear(child, others)


def _read_values(model: Model, companions: set[str], nearest_first: list[Node], losses: list[Loss]) -> None:
    written = _unit_profile(model, nearest_first, losses)
    values = Values({stat: written.get(name, "") for stat, name in _OF_A_MODEL.items()}, model.name, losses)
    for stat in _OF_A_MODEL:
        model[stat] = values.number(stat)
    model[Stat.INVULNERABLE] = invulnerable_save(
        model.name, companions, written.get("INSV", ""), nearest_first, losses
    )


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:NAME_LENGTH], other[:NAME_LENGTH]).ratio()


def _unit_profile(model: Model, nearest_first: list[Node], losses: list[Loss]) -> dict[str, str]:
    found = next(filter(None, (tree.profiles(part, UNIT) for part in nearest_first)), None)
    field = label(model.name, _("Profile"))
    if not found:
        losses.append(Loss(field, _("The file has no profile for this model.")))
        return {}
    # Only where position cannot decide does the name.
    best = max(found, key=lambda each: _likeness(each.get("name"), model.name))
    written = tree.characteristics(best)
    if best.get("name") != model.name and any(tree.characteristics(each) != written for each in found):
        why = _("The file has several profiles here: “%(name)s” is used.")
        losses.append(Loss(field, why % {"name": brief(best.get("name"))}))
    return written


def _arm(models: list[Model], gear: Node, losses: list[Loss]) -> None:
    """`number` is a total. A weapon that hangs on the unit goes to as few models as it can."""
    total = sum(model.count for model in models)
    number = tree.number_of(gear) if gear.get("type") == "upgrade" else total
    bearers = models if number >= total else [min(models, key=lambda model: abs(model.count - number))]
    carrying = sum(model.count for model in bearers)
    for profile in tree.profiles(gear, RANGED, MELEE):
        weapon = _weapon(profile, losses)
        weapon.count = max(1, number // carrying)
        for model in bearers:
            model.weapons.append(weapon)
        if number < total or number % total:
            why = _("The file has %(number)s for %(total)s models. Here it goes to each “%(names)s”.")
            names = brief(", ".join(model.name for model in bearers))
            losses.append(Loss(brief(weapon.name), why % {"number": number, "total": total, "names": names}))


def _weapon(profile: Node, losses: list[Loss]) -> Weapon:
    name = profile.get("name").lstrip("➤ ") or "?"
    written = tree.characteristics(profile)
    values = Values({stat: written.get(key, "") for stat, key in _OF_A_WEAPON.items()}, name, losses)
    ranged = tree.kind_of(profile) == RANGED and written.get("RANGE", "").lower() != "melee"
    return Weapon(
        name,
        "ranged" if ranged else "melee",
        range=values.number(Stat.RANGE) if ranged else None,
        attacks=values.dice(Stat.ATTACKS),
        strength=values.number(Stat.STRENGTH),
        skill=values.number(Stat.BALLISTIC_SKILL if "BS" in written else Stat.MELEE_SKILL),
        ap=values.number(Stat.AP),
        damage=values.dice(Stat.DAMAGE),
        abilities=words_in(written.get("KEYWORDS", "").lower()),
    )


def _take_skills_from_weapons(model: Model) -> None:
    """Each weapon keeps its own. The weakest melee weapon is the nearest thing to bare strength."""
    melee = [weapon for weapon in model.weapons if weapon.type == "melee"]
    ranged = [weapon for weapon in model.weapons if weapon.type == "ranged"]
    model[Stat.STRENGTH] = min((weapon.strength for weapon in melee if weapon.strength), default=None)
    model[Stat.MELEE_SKILL] = min((weapon.skill for weapon in melee if weapon.skill), default=None)
    model[Stat.BALLISTIC_SKILL] = min((weapon.skill for weapon in ranged if weapon.skill), default=None)
