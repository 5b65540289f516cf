"""Finding a pasted army list's units in a catalogue. Such a list has no values of its own."""

from collections import Counter, defaultdict
from typing import NamedTuple

from accounts.models import User
from missions.catalogue.list_text import names_in_list
from missions.catalogue.models import CatalogueEntry
from missions.catalogue.prose import stem
from missions.catalogue.search import entries_of, folded


class Matches(NamedTuple):
    """Both are in the list's order, with no repeats."""

    found: list[CatalogueEntry]
    unknown: list[str]


def match_army_list(owner: User, text: str) -> Matches | None:
    """None if the text is no army list. With no catalogue, every name is unknown."""
    if not (names := names_in_list(text)):
        return None
    by_name = defaultdict(list)
    for entry in entries_of(owner).only("name", "faction"):
        by_name[stem(entry.name)].append(entry)
    known = {name: by_name.get(stem(name), []) for name in names}
    # Names repeat across factions. The list’s has most of its units or, in a tie, is named in it.
    units = Counter(faction for entries in known.values() for faction in {entry.faction for entry in entries})
    whole = folded(text[:2000])
    rank = {faction: (count, folded(faction) in whole) for faction, count in units.items()}
    found = []
    for entries in filter(None, known.values()):
        best = max(rank[entry.faction] for entry in entries)
        found += [entry for entry in entries if rank[entry.faction] == best]
    return Matches(list(dict.fromkeys(found)), [name for name in names if not known[name]])
