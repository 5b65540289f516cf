"""Typed sheets as a squad: the first leads, and each model of the others is a follower."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from engine.names import free_name
from missions.importing.units import COUNT
from missions.notation.offers import Entry, entry_of
from missions.notation.reading import TypedSheet


def _one_by_one(typed: TypedSheet) -> Iterator[TypedSheet]:
    """A sheet for each model. Weapons that not all have are dealt in turn, with their modes together."""
    model, dealt = typed.model, 0
    firsts: dict[str | int, int] = {}
    for place, weapon in enumerate(model.weapons):
        if (weapon.mode_of or place) not in firsts:
            firsts[weapon.mode_of or place] = dealt
            dealt += model.total_of(weapon)
    for bearer in range(model.count):
        weapons, lines = [], []
        for place, weapon in enumerate(model.weapons):
            each, over = divmod(model.total_of(weapon), model.count)
            if copies := each + ((bearer - firsts[weapon.mode_of or place]) % model.count < over):
                weapons.append(replace(weapon, count=copies, total=None))
                lines.append(typed.weapon_lines[place])
        yield replace(typed, model=replace(model, count=1, weapons=weapons), weapon_lines=lines)


def _lacking(entry: Entry, why: str) -> Entry:
    return replace(entry, lacks=[entry.typed.block.head.problem(why), *entry.lacks])


def _leader(typed: TypedSheet) -> Entry:
    entry = entry_of(0, typed, as_character=True)
    if typed.model.count > 1 or COUNT in typed.model.unread:
        return _lacking(
            entry, _("The first sheet is the leader, who is one model. Put the followers under it.")
        )
    return entry


def _followers(typed: TypedSheet, before: int, most: int) -> list[Entry]:
    """If they cannot be saved, a single entry, which says why."""
    if COUNT in typed.model.unread or before + typed.model.count > most:
        why = _("A squad has %(most)s followers at most.") % {"most": most}
        if COUNT not in typed.model.unread:
            why += " " + _("This line brings them to %(count)s.") % {"count": before + typed.model.count}
        return [_lacking(entry_of(0, typed, as_character=True, follows=True), why)]
    entries = [entry_of(0, one, as_character=True, follows=True) for one in _one_by_one(typed)]
    return [entry for entry in entries if entry.lacks][:1] or entries


def squad_of(sheets: Sequence[TypedSheet], most_followers: int) -> list[Entry]:
    """Namesakes are numbered."""
    entries, followers, names = list(map(_leader, sheets[:1])), 0, list[str]()
    for typed in sheets[1:]:
        entries += _followers(typed, followers, most_followers)
        followers += typed.model.count
    for model in (entry.offer.model for entry in entries if not entry.lacks):
        model.name = free_name(model.name, names)
        names.append(model.name)
    return entries
