"""Finding things in a roster's selections.

They go by position, since names are not unique, and by what they hold, since their `type` is often wrong.
"""

from collections.abc import Iterator

from missions.importing.trees import Node

UNIT = "unit"
RANGED = "ranged weapon"
MELEE = "melee weapon"
PROSE = "prose"
# Twice what any profile has.
CHARACTERISTICS_READ = 16

# Translated data renames the types of profile and their characteristics, and keeps these ids.
_KINDS = {"c547-1836-d8a-ff4f": UNIT, "f77d-b953-8fa4-b762": RANGED, "8a40-4aaa-c780-9046": MELEE}
_CHARACTERISTICS = {
    type_id: name
    for name, type_ids in {
        "M": ("e703-ecb6-5ce7-aec1",),
        "T": ("d29d-cf75-fc2d-34a4",),
        "SV": ("450-a17e-9d5e-29da",),
        "W": ("750a-a2ec-90d3-21fe",),
        "RANGE": ("9896-9419-16a1-92fc", "914c-b413-91e3-a132"),
        "A": ("3bb-c35f-f54-fb08", "2337-daa1-6682-b110"),
        "BS": ("94d-8a98-cf90-183e",),
        "WS": ("95d1-95f-45b4-11d6",),
        "S": ("2229-f494-25db-c5d3", "ab33-d393-96ce-ccba"),
        "AP": ("9ead-8a10-520-de15", "41a0-1301-112a-e2f2"),
        "D": ("a354-c1c8-a745-f9e3", "3254-9fe6-d824-513e"),
        "KEYWORDS": ("7f1b-8591-2fcf-d01c", "893f-9000-ccf7-648e"),
    }.items()
    for type_id in type_ids
}


def characteristics(profile: Node) -> dict[str, str]:
    written = profile.all("characteristics")[:CHARACTERISTICS_READ]
    return {
        _CHARACTERISTICS.get(each.get("typeId")) or each.get("name").upper(): each.get("$text")
        for each in written
    }


def kind_of(profile: Node) -> str:
    kind = _KINDS.get(profile.get("typeId")) or profile.get("typeName").lower().removesuffix("s")
    if kind in (UNIT, RANGED, MELEE):
        return kind
    # Some armies have types of their own, such as powers that are shot like guns.
    names = characteristics(profile).keys() if len(profile.all("characteristics")) > 2 else set()
    if names >= {"A", "S", "AP", "D"}:
        return MELEE if "WS" in names else RANGED
    return UNIT if names >= {"M", "T", "SV", "W"} else PROSE


def profiles(selection: Node, *kinds: str) -> list[Node]:
    return [profile for profile in selection.all("profiles") if kind_of(profile) in kinds]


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


def is_weapon(selection: Node) -> bool:
    weapons = profiles(selection, RANGED, MELEE)
    if not weapons or profiles(selection, UNIT):
        return False
    name = selection.get("name").casefold()
    is_its_name = (weapon.get("name").lstrip("➤ ").casefold().startswith(name) for weapon in weapons)
    return selection.get("type") == "upgrade" or (not children(selection) and any(is_its_name))


def _is_called_a_model(selection: Node) -> bool:
    return selection.get("type") == "model" and not is_weapon(selection)


def _is_armed(selection: Node) -> bool:
    wargear = (child for child in children(selection) if not _is_called_a_model(child))
    return bool(profiles(selection, RANGED, MELEE)) or any(map(_is_armed, wargear))


def _paths(path: tuple[Node, ...], bodies: frozenset[str], *, in_model: bool) -> list[tuple[Node, ...]]:
    """`bodies` has the names of the `Unit` profiles further up."""
    selection = path[-1]
    own, typed = profiles(selection, UNIT), _is_called_a_model(selection)
    inner = bodies | {body.get("name") for body in own} if own else bodies
    below = [
        found
        for child in children(selection)
        for found in _paths((*path, child), inner, in_model=in_model or typed)
    ]
    if typed:
        # Some data wraps a squad in a "model", which is then no model itself.
        return [path, *below] if not below or (own and _is_armed(selection)) else below
    if below or in_model or is_weapon(selection):
        return below
    # And some calls a model an upgrade or a unit.
    has_a_body = own or selection.get("name") in bodies or selection.get("type") == "unit"
    return [path] if has_a_body and _is_armed(selection) else []


def model_paths(unit: Node) -> list[tuple[Node, ...]]:
    """For each kind of model, the selections from the unit down to it."""
    return _paths((unit,), frozenset(), in_model=False) or [(unit,)]


def _is_unit(selection: Node) -> bool:
    if any(profiles(part, UNIT) for part in (selection, *descendants(selection))):
        return True
    if any(category.get("name") == "Configuration" for category in selection.all("categories")):
        return False
    armed = _is_armed(selection) and not is_weapon(selection)
    return armed or any(part.get("type") in ("unit", "model") for part in (selection, *children(selection)))


def units_in(force: Node) -> Iterator[Node]:
    yield from filter(_is_unit, children(force))
    for inner in force.all("forces"):
        yield from units_in(inner)
