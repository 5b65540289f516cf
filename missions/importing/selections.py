"""Finding things in a roster's selections. They go by position, since names are not unique."""

from collections.abc import Iterator

from missions.importing.trees import Node

UNIT = "unit"
RANGED = "ranged weapon"
MELEE = "melee weapon"
# Twice what any profile has.
_CHARACTERISTICS_READ = 16


def kind_of(profile: Node) -> str:
    return profile.get("typeName").lower().removesuffix("s")


def profiles(selection: Node, *kinds: str) -> list[Node]:
    return [profile for profile in selection.all("profiles") if kind_of(profile) in kinds]


def characteristics(profile: Node) -> dict[str, str]:
    written = profile.all("characteristics")[:_CHARACTERISTICS_READ]
    return {each.get("name").upper(): each.get("$text") for each in written}


def number_of(selection: Node) -> int:
    text = selection.get("number").partition(".")[0]
    return int(text) if text.isdecimal() else 1


def name_of(selection: Node) -> str:
    return selection.get("customName") or selection.get("name") or "?"


def children(selection: Node) -> list[Node]:
    return [child for child in selection.all("selections") if number_of(child)]


def descendants(selection: Node) -> Iterator[Node]:
    for child in children(selection):
        yield child
        yield from descendants(child)


def own(selection: Node) -> Iterator[Node]:
    """A selection and its wargear, without the models inside it."""
    yield selection
    for child in children(selection):
        if child.get("type") != "model":
            yield from own(child)


def _is_armed(selection: Node) -> bool:
    return any(profiles(part, RANGED, MELEE) for part in own(selection))


def _paths(selection: Node, above: tuple[Node, ...], *, in_model: bool) -> list[tuple[Node, ...]]:
    path, typed = (*above, selection), selection.get("type") == "model"
    below = [
        found for child in children(selection) for found in _paths(child, path, in_model=in_model or typed)
    ]
    complete = bool(profiles(selection, UNIT)) and _is_armed(selection)
    if typed:
        # Some data wraps a squad in a "model", which is then no model itself.
        return [path, *below] if complete or not below else below
    # And some calls a model an upgrade or a unit.
    return below or ([path] if complete and not in_model else [])


def model_paths(unit: Node) -> list[tuple[Node, ...]]:
    """For each kind of model, the selections from the unit down to it."""
    return _paths(unit, (), in_model=False) or [(unit,)]


def units_in(force: Node) -> Iterator[Node]:
    """The units of a roster. An upgrade at the top of a force is configuration, and no unit."""
    yield from (each for each in children(force) if each.get("type") in ("unit", "model"))
    for inner in force.all("forces"):
        yield from units_in(inner)
