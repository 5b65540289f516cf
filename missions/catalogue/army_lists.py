"""Finding a pasted army list's units in a catalogue. Such a list has no values of its own."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from accounts.models import User
from engine.names import unnumbered
from missions.catalogue.list_text import MOST_UNITS, ListedUnit, titles_of, units_in_list
from missions.catalogue.loadouts import Loadout
from missions.catalogue.models import CatalogueEntry
from missions.catalogue.prose import stem
from missions.catalogue.search import entries_of, folded


class Match(NamedTuple):
    entry: CatalogueEntry
    unit: ListedUnit


class Matches(NamedTuple):
    """Both are in the list's order. A datasheet is found again only with another size or wargear."""

    found: list[Match]
    unknown: list[str]


def _without_nested(units: list[ListedUnit], known: Container[str]) -> list[ListedUnit]:
    """Some builders give points to a unit's models and wargear too, on lines that are nested under it."""
    outer: list[ListedUnit] = []
    for unit in units:
        above = outer[-1] if outer and stem(outer[-1].name) in known else None
        is_its_own = above and (stem(unit.name) not in known or stem(unit.name) == stem(above.name))
        if above and is_its_own and unit.line.depth > above.line.depth:
            above.details.extend([unit.line, *unit.details])
        else:
            outer.append(unit)
    return outer


def match_army_list(owner: User, text: str) -> Matches | None:
    """None if the text is no army list. With no catalogue, every name is unknown."""
    if not (listed := units_in_list(text)):
        return None
    by_name = defaultdict(list)
    for entry in entries_of(owner).only("name", "faction"):
        by_name[stem(entry.name)].append(entry)
    units = _without_nested(listed, by_name)
    known = {unit.name: by_name.get(stem(unit.name), []) for unit in units}
    # Names repeat across factions. The list’s has most of its units or, in a tie, is named in it.
    counts = Counter(
        faction for entries in known.values() for faction in {entry.faction for entry in entries}
    )
    whole = folded(text[:2000])
    rank = {faction: (count, folded(faction) in whole) for faction, count in counts.items()}
    found: dict[object, Match] = {}
    for unit in units:
        best = max((rank[entry.faction] for entry in known[unit.name]), default=None)
        for entry in (entry for entry in known[unit.name] if rank[entry.faction] == best):
            found.setdefault((entry, unit.size, unit.wargear, *unit.details), Match(entry, unit))
    unknown = (unit.name for unit in units[len(titles_of(units)) :] if not known[unit.name])
    return Matches(list(found.values())[:MOST_UNITS], list(dict.fromkeys(unknown)))


def already_taken(entries: list[CatalogueEntry], held: Iterable[str]) -> list[CatalogueEntry]:
    """A sheet is named after its datasheet, or after a kind of model: of those, the commonest counts."""
    stems = {stem(unnumbered(name)) for name in held}

    def names_of(entry: CatalogueEntry) -> set[str]:
        kinds = sorted(Loadout(entry.datasheet).kinds, key=lambda kind: -(kind.size or 0))
        return {
            entry.name,
            *(name for kind in kinds[:1] for name in (kind.name, f"{kind.name} {entry.name}")),
        }

    return [entry for entry in entries if stems & set(map(stem, names_of(entry)))]
