from msgspec import Struct
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body
from accounts.api.paging import Page, Pager
from campaign.access import member_of, organiser_of, slot_in
from campaign.models import Member, PartySlot
from campaign.party import services
from campaign.party.roster import entry
from characters.api import WrittenSheet, sheet_saver, written_sheet
from characters.models import Character
from engine.data.sheet import Sheet
from engine.views.units import Values


class SheetView(Struct):
    """`key` is its unit's in the campaign's battles. `written` is what a `PUT` takes.

    `base` has what it has earned as `rules`. `current` has each value with the modifiers that lead to it.
    `spare_modifications` are on no weapon, and so in neither.
    """

    key: str
    number: int
    name: str
    class_id: str
    player: str | None
    resting: bool
    retired: bool
    written: WrittenSheet
    base: Sheet
    current: Values
    spare_modifications: list[str]
    history: list[str]


class Retirement(Body):
    retired: bool


def _view(slot: PartySlot) -> SheetView:
    character = slot.character
    return SheetView(
        key=slot.key,
        number=slot.number,
        name=character.name,
        class_id=character.class_id,
        player=str(slot.player) if slot.player else None,
        resting=slot.resting,
        retired=slot.retired,
        written=written_sheet(character),
        base=character.to_engine(slot.key),
        current=entry(slot).values,
        spare_modifications=[award.name for award in character.awards.all() if award.spare],
        history=[str(line) for line in character.history.all()],
    )


def _afresh(slot: PartySlot) -> SheetView:
    return _view(PartySlot.objects.with_sheets().get(pk=slot.pk))


def seen_slot(request: Request, pk: int, number: int) -> PartySlot:
    return slot_in(member_of(request, pk), number)


def _mastered(request: Request, pk: int, number: int) -> PartySlot:
    return slot_in(organiser_of(request, pk), number)


@endpoint(member_of)
def list_sheets(member: Member, pager: Pager) -> Page[SheetView]:
    return pager.page(member.campaign.slots.with_sheets().prefetch_related("character__history"), _view)


@endpoint(organiser_of, 201)
def create_sheet(master: Member, body: WrittenSheet) -> SheetView:
    character = Character(owner=master.campaign.owner)
    save = sheet_saver(character, body)
    slot = services.create(master.campaign, character.name, save)
    assert slot is not None
    return _afresh(slot)


@endpoint(seen_slot)
def read_sheet(slot: PartySlot) -> SheetView:
    return _view(slot)


@endpoint(_mastered)
def replace_sheet(slot: PartySlot, body: WrittenSheet) -> SheetView:
    """Changes the base values. What the character has earned stays."""
    character = Character.objects.get(pk=slot.character_id)
    save = sheet_saver(character, body)
    services.edit(slot, character.name, save)
    return _afresh(slot)


@endpoint(_mastered)
def retire_or_recall(slot: PartySlot, body: Retirement) -> SheetView:
    (services.retire if body.retired else services.recall)(slot)
    return _afresh(slot)
