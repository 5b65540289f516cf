"""Finding where a campaign ended in a character's history, and undoing all that came after."""

from datetime import datetime

import msgspec
from django.db.models import Q

from campaign.models import Campaign, PartySlot
from campaign.party.rebuilding.awards import awards_then
from campaign.party.rebuilding.weapons import restore_weapons
from campaign.party.veterans import leave_copy
from characters.history_entries import Earned, Edited, Fought, HistoryEntry
from characters.models import Award, Character, HistoryLine
from characters.services.copies import saved_copy
from engine.data.stats import SHEET_VALUES


def _happening(line: HistoryLine) -> HistoryEntry:
    happening: HistoryEntry = msgspec.convert(line.data, HistoryEntry)
    return happening


def _written_by_a_stage(line: HistoryLine) -> bool:
    """A line that hands on or removes an award has its stage's source too, however much later it is."""
    return isinstance(_happening(line), Fought | Earned)


def _end_of(campaign: Campaign) -> tuple[datetime | None, str]:
    """When its sheets last could change, and the source of the finale's lines."""
    if not campaign.finished:
        return campaign.deleted_at, ""
    finale = campaign.stages.last()
    if finale is None:
        return None, ""
    source = f"stage:{finale.pk}"
    lines = [line for slot in campaign.slots.all() for line in slot.character.history.filter(source=source)]
    return max([finale.started_at, *(line.at for line in lines if _written_by_a_stage(line))]), source


def _own_lines(lines: list[HistoryLine], sources: set[str], end: datetime | None, finale: str) -> int:
    """How many are from before the campaign's end. Clocks can be wrong, so their order counts first."""
    written = [n for n, line in enumerate(lines, 1) if line.source in sources and _written_by_a_stage(line)]
    count = max(written, default=0)
    if count and lines[count - 1].source == finale:
        return count
    while count < len(lines) and (end is None or lines[count].at <= end):
        count += 1
    return count


def _undo_values(character: Character, edits: list[Edited]) -> None:
    columns = {"class": "class_id", **{value.stat.value: value.column for value in SHEET_VALUES}}
    for edit in reversed(edits):
        for difference in edit.differences:
            if difference.what not in ("weapon", "ability"):
                setattr(character, columns.get(difference.what, difference.what), difference.before)
    character.save()


def _put_back(character: Character, award: Award, weapon_name: str) -> None:
    """Weapons may share a name. Of those, it stays on the one that has it now, or goes on the first."""
    namesakes = sorted(character.weapons.filter(name=weapon_name), key=lambda one: one.pk != award.weapon_id)
    for weapon in namesakes if weapon_name else [None]:
        if not character.awards.filter(rule=award.rule, label=award.label, weapon=weapon).exists():
            saved_copy(award, character=character, weapon=weapon)
            return


def _rewind(slot: PartySlot, count: int) -> None:
    character = slot.character
    lines = list(character.history.all())
    told = [(line, _happening(line)) for line in lines]
    edits = [happening for _line, happening in told[count:] if isinstance(happening, Edited)]
    awards = awards_then(slot, told[:count], told[count:])
    character.awards.all().delete()
    character.history.filter(pk__gte=lines[count].pk).delete()
    _undo_values(character, edits)
    restore_weapons(slot, told[:count], edits)
    for award, weapon in awards:
        _put_back(character, award, weapon)


def _joined_another(slot: PartySlot) -> bool:
    character, later = slot.character, Q(pk__gt=slot.pk) | Q(current=True)
    return character.slots.filter(later).exists() or character.former_slots.filter(later).exists()


def rebuild(campaign: Campaign) -> None:
    """Gives a finished or deleted campaign a copy of each veteran's sheet as it was then."""
    sources = {f"stage:{pk}" for pk in campaign.stages.values_list("pk", flat=True)}
    end, finale = _end_of(campaign)
    for slot in list(campaign.slots.filter(veteran=None)):
        lines = list(slot.character.history.all())
        count = _own_lines(lines, sources, end, finale)
        if count < len(lines) or _joined_another(slot):
            leave_copy(slot)
        if count < len(lines):
            _rewind(slot, count)
