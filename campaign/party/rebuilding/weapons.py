"""A character's weapons before some edits. The history has their names, and a battle has their values."""

import zlib
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from battles.store import read_events
from campaign.models import PartySlot
from campaign.party.rebuilding.awards import Told
from characters.history_entries import Edited
from characters.models import Weapon
from characters.models.bases import LIST_LENGTH, comma_separated
from engine import snapshot
from engine.core.hooks import Family, of_family
from engine.data import sheet
from engine.data.attached import Attached
from engine.data.events import Kind
from engine.rules.weapon_abilities import NOTE, read_ability


@dataclass(eq=False)
class _Former:
    """`row` is None for a weapon that has been removed since."""

    name: str
    row: Weapon | None
    changed: bool = False


def _before(weapons: list[_Former], edit: Edited) -> list[_Former]:
    waiting, undone = list(weapons), []
    for difference in (one for one in edit.differences if one.what == "weapon"):
        weapon = next((one for one in reversed(waiting) if one.name == difference.after), None)
        if weapon:
            waiting.remove(weapon)
        if difference.before:
            undone.append(_Former(difference.before, weapon.row if weapon else None, changed=True))
    return waiting + undone


def _edited_since(history: Told, start: datetime) -> set[str]:
    edits = (one for line, one in history if isinstance(one, Edited) and line.at >= start)
    return {one.after for edit in edits for one in edit.differences if one.what == "weapon"}


def _in_the_last_battle(slot: PartySlot, history: Told) -> dict[str, sheet.Weapon]:
    """Of this campaign or an earlier one. By name, but for those corrected in it or edited since it began."""
    its_own = Q(slot__veteran=slot.veteran_id) | Q(slot__character=slot.veteran_id)
    participants = slot.participants.model._base_manager.filter(its_own, slot__lte=slot.pk).exclude(
        stage__battle=None
    )
    participant = participants.order_by("slot_id", "stage__number").last()
    if participant is None or (battle := participant.stage.battle) is None:
        return {}
    key, state = f"pg{participant.slot.number}", battle.entries.get(number=battle.revision).state
    unit = snapshot.load(zlib.decompress(state)).units.get(key)
    entries = battle.entries.filter(undone=False).values_list("events", "format")
    corrected = {
        event.weapon
        for entry in entries
        for event in read_events(*entry)
        if event.kind == Kind.CORRECTED and event.unit == key
    }
    edited = _edited_since(history, participant.stage.started_at)
    weapons = unit.weapons if unit else ()
    return {one.name: one for one in weapons if one.key not in corrected and one.name not in edited}


def _spelling(ability: Attached) -> str:
    if ability.rule == NOTE:
        return ability.label
    words = ability.rule.replace("_", " ")
    if ability.arg:
        return f"{words}-{ability.arg} {ability.amount}+"
    return f"{words} {ability.amount}" if ability.amount else words


def _fill(row: Weapon, weapon: sheet.Weapon) -> None:
    row.range, row.ap, row.strength, row.skill = weapon.range, weapon.ap, weapon.strength, weapon.skill
    row.attacks, row.damage, row.traits = str(weapon.attacks), str(weapon.damage), weapon.traits
    row.count, row.mode_of = weapon.count, weapon.mode_of
    abilities = [one for one in weapon.rules if one.rule in of_family(Family.ABILITY) and not one.until]
    spelt = ", ".join(map(_spelling, abilities))
    if (
        abilities != [read_ability(text) for text in comma_separated(row.abilities)]
        and len(spelt) <= LIST_LENGTH
    ):
        row.abilities = spelt


def restore_weapons(slot: PartySlot, history: Told, edits: list[Edited]) -> None:
    """Undoes the edits to a character's weapons.

    With no battle to vouch for it, a changed weapon gets only its name back, and a removed one is lost.
    """
    rows = slot.character.weapons
    weapons = [_Former(row.name, row) for row in rows.all()]
    for edit in reversed(edits):
        weapons = _before(weapons, edit)
    rows.exclude(pk__in=[one.row.pk for one in weapons if one.row]).delete()
    changed = [one for one in weapons if one.changed]
    known = _in_the_last_battle(slot, history) if changed else {}
    for weapon in changed:
        then, row = known.get(weapon.name), weapon.row
        if row is None:
            number = then.key.removeprefix("w") if then else ""
            if not number.isdecimal() or rows.filter(number=int(number)).exists():
                continue
            row = rows.model(character=slot.character, number=int(number))
        row.name = weapon.name
        if then:
            _fill(row, then)
        row.save()
        slot.rewards.filter(weapon=None, weapon_name=row.name).update(weapon=row)
