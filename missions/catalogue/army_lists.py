"""Finding a pasted army list's units in a catalogue. Such a list has no values of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import User
from engine.names import unnumbered
from missions.catalogue.list_text import names_in_list, titles_of_list
from missions.catalogue.loadouts import Loadout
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
    titles = titles_of_list(text)
    return Matches(
        list(dict.fromkeys(found)), [name for name in names if not (known[name] or name in titles)]
    )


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
