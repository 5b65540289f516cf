"""The awards that a character held at some point of its history."""

from dataclasses import dataclass

from campaign.models import PartySlot
from characters.history_entries import Earned, Edited, Gave, HistoryEntry, Lost, Moved, Received
from characters.models import Award, HistoryLine, Kind
from engine.data.attached import EFFECTS

Told = list[tuple[HistoryLine, HistoryEntry]]


@dataclass
class _Held:
    rule: str
    label: str
    source: str
    weapon: str
    origin: str


def _follow(held: list[_Held], source: str, happening: HistoryEntry) -> None:
    match happening:
        case Earned() | Received():
            origin = happening.origin if isinstance(happening, Earned) else ""
            held.append(_Held(happening.rule, happening.label, source, happening.weapon, origin))
        case Gave() | Lost() | Moved():
            wanted = (happening.rule, happening.label, source)
            alike = [one for one in held if (one.rule, one.label, one.source) == wanted]
            if isinstance(happening, Moved):
                for one in [one for one in alike if one.weapon != happening.weapon][:1]:
                    one.weapon = happening.weapon
            elif alike:
                held.remove(alike[0])
        case Edited():
            names = {d.before: d.after for d in happening.differences if d.what == "weapon" and d.before}
            for one in held:
                one.weapon = names.get(one.weapon) or one.weapon


def _award(slot: PartySlot, held: _Held) -> Award | None:
    """From the sheet, the stage that gave it, or the standard rule. A master's own may be past recall."""
    awards, named = slot.character.awards, {"rule": held.rule, "label": held.label}
    if award := awards.filter(source=held.source, **named).first():
        return award
    # Only a modification or a scar can have left the sheet, and neither has a choice or a card.
    kind = Kind.MODIFICATION if held.weapon else Kind.SCAR
    award = awards.model(kind=kind, source=held.source, origin=held.origin, **named)
    stage = held.source.removeprefix("stage:")
    rewards = slot.rewards.model._base_manager.filter(stage=int(stage) if stage.isdecimal() else 0, **named)
    if reward := rewards.first():
        award.text, award.effects, award.origin = (
            reward.text,
            reward.effects,
            held.origin or reward.stage.name,
        )
    return award if reward or held.rule != EFFECTS else None


def awards_then(slot: PartySlot, earlier: Told, later: Told) -> list[tuple[Award, str]]:
    """The awards held at that point, each with its weapon's name then.

    Those that the history never names are kept.
    """
    held: list[_Held] = []
    for line, happening in earlier:
        _follow(held, line.source, happening)
    gained = {(one.rule, one.label) for _line, one in earlier + later if isinstance(one, Earned | Received)}
    untold = [award for award in slot.character.awards.all() if (award.rule, award.label) not in gained]
    return [
        *((award, award.weapon.name if award.weapon else "") for award in untold),
        *((award, one.weapon) for one in held if (award := _award(slot, one))),
    ]
