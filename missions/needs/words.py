"""What is needed, as the lines of a briefing."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from missions.boards.words import Entry, size
from missions.needs.gathering import Needs
from missions.needs.miniatures import Miniatures, Part

_SO_MANY = {
    "objective": ngettext_lazy("%(count)s objective", "%(count)s objectives", "count"),
    "crate": ngettext_lazy("%(count)s crate", "%(count)s crates", "count"),
    "ammunition": ngettext_lazy("%(count)s ammunition marker", "%(count)s ammunition markers", "count"),
    "relic": ngettext_lazy("%(count)s relic", "%(count)s relics", "count"),
    "building": ngettext_lazy("%(count)s building", "%(count)s buildings", "count"),
    "barricade": ngettext_lazy("%(count)s barricade", "%(count)s barricades", "count"),
    "crater": ngettext_lazy("%(count)s crater", "%(count)s craters", "count"),
    "rubble": ngettext_lazy("%(count)s patch of rubble", "%(count)s patches of rubble", "count"),
}
_FROM_THE_START = (Part.CHARACTER, Part.ALLY, Part.ENEMY)


def _miniatures(units: Iterable[Miniatures]) -> str:
    characters, others = 0, Counter[str]()
    for unit in units:
        if unit.part == Part.CHARACTER:
            characters += 1
        else:
            others[unit.name or _("any enemy, for reinforcements")] += unit.models
    party = ngettext("%(count)s character", "%(count)s characters", characters) % {"count": characters}
    return " · ".join([party] * bool(characters) + [f"{count} × {name}" for name, count in others.items()])


def _pieces(entries: Iterable[Entry]) -> list[str]:
    counts = Counter(entry.piece.kind for entry in entries)
    return [wording % {"count": counts[kind]} for kind, wording in _SO_MANY.items() if counts[kind]]


def _terrain(needs: Needs) -> str:
    pieces = _pieces(needs.terrain)
    if needs.board:
        return " · ".join([_("a table of %(size)s") % {"size": size(*needs.board)}, *pieces])
    wording = _("there is no map, so lay the table as you like. A suggestion: %(pieces)s")
    return wording % {"pieces": " · ".join(pieces)} if pieces else ""


def lines_of(needs: Needs) -> list[tuple[str, str]]:
    """Each with its heading. What is not needed has no line."""
    later = _miniatures(unit for unit in needs.units if unit.part not in _FROM_THE_START)
    lines = [
        (_("Miniatures"), _miniatures(unit for unit in needs.units if unit.part in _FROM_THE_START)),
        (_("Miniatures to keep out of sight"), later),
        (_("Markers"), " · ".join(_pieces(needs.markers))),
        (_("Terrain"), _terrain(needs)),
    ]
    return [(heading, things) for heading, things in lines if things]
