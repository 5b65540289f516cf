"""Who can be given a prize, as the sheets are now."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaign.models import PartySlot, StagePrize
from campaign.models.prizes import TARGET_LENGTH
from characters.models import Award, Kind, Weapon
from characters.models.bases import MOST_WEAPONS
from engine.data.abilities import MOST_ABILITIES
from engine.names import is_taken
from engine.views.awards import plays_the_same
from missions.story.data import Prize, PrizeKind
from missions.story.words import row_of


class Taker(NamedTuple):
    """`target` is the key of a weapon, the identity of a scar, or blank."""

    slot: PartySlot
    target: str = ""
    name: str = ""

    @property
    def value(self) -> str:
        return f"{self.slot.number} {self.target}".strip()


def scar_key(scar: Award) -> str:
    return ":".join(scar.identity)[:TARGET_LENGTH]


def _would_work(prize: Prize, weapon: Weapon, slot: PartySlot) -> bool:
    row, character = row_of(prize), slot.character
    if any(
        award.weapon_id == weapon.pk and award.identity == row.identity for award in character.awards.all()
    ):
        return False
    held = Award(kind=Kind.MODIFICATION, rule=row.rule, label=row.label, effects=row.effects).to_engine()
    sheet = character.to_engine(slot.key)
    armed = (
        replace(one, rules=(*one.rules, held)) if one.key == weapon.key else one for one in sheet.weapons
    )
    return row.by_hand or not plays_the_same(sheet, replace(sheet, weapons=tuple(armed)))


def takers_in(prize: Prize, slot: PartySlot) -> Iterator[Taker]:
    character = slot.character
    match prize.kind:
        case PrizeKind.MODIFICATION:
            yield from (
                Taker(slot, one.key, one.name)
                for one in character.weapons.all()
                if _would_work(prize, one, slot)
            )
        case PrizeKind.HEALING:
            yield from (
                Taker(slot, scar_key(one), one.name)
                for one in character.awards.all()
                if one.kind == Kind.SCAR
            )
        case PrizeKind.WEAPON if len(character.weapons.all()) < MOST_WEAPONS:
            yield Taker(slot)
        case PrizeKind.ABILITY if len(character.abilities) < MOST_ABILITIES:
            yield from [Taker(slot)] * (not is_taken(prize.name, (one.name for one in character.abilities)))
        case PrizeKind.HANDOUT if prize.secret:
            yield Taker(slot)


def takers(won: StagePrize) -> list[Taker]:
    return [
        one for slot in won.stage.campaign.slots.serving().with_sheets() for one in takers_in(won.prize, slot)
    ]


def chosen(won: StagePrize) -> Taker | None:
    """Its recipient, if it has one who can still take it."""
    slot = PartySlot.objects.with_sheets().filter(pk=won.slot_id or 0).first()
    return (
        next((one for one in takers_in(won.prize, slot) if one.target == won.target), None) if slot else None
    )
