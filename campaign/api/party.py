from msgspec import Struct
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body
from accounts.api.paging import Page, Pager
from campaign.access import master_of, member_of, place_in
from campaign.models import Member, Place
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


def _view(place: Place) -> SheetView:
    character = place.character
    return SheetView(
        key=place.key,
        number=place.number,
        name=character.name,
        class_id=character.class_id,
        player=str(place.player) if place.player else None,
        resting=place.resting,
        retired=place.retired,
        written=written_sheet(character),
        base=character.to_engine(place.key),
        current=entry(place).values,
        spare_modifications=[award.name for award in character.awards.all() if award.spare],
        history=[str(line) for line in character.history.all()],
    )


def _afresh(place: Place) -> SheetView:
    return _view(Place.objects.with_sheets().get(pk=place.pk))


def _seen(request: Request, pk: int, number: int) -> Place:
    return place_in(member_of(request, pk), number)


def _mastered(request: Request, pk: int, number: int) -> Place:
    return place_in(master_of(request, pk), number)


@endpoint(member_of)
def list_sheets(member: Member, pager: Pager) -> Page[SheetView]:
    return pager.page(member.campaign.places.with_sheets().prefetch_related("character__history"), _view)


@endpoint(master_of, 201)
def create_sheet(master: Member, body: WrittenSheet) -> SheetView:
    character = Character(owner=master.campaign.owner)
    save = sheet_saver(character, body)
    place = services.create(master.campaign, character.name, save)
    assert place is not None
    return _afresh(place)


@endpoint(_seen)
def read_sheet(place: Place) -> SheetView:
    return _view(place)


@endpoint(_mastered)
def replace_sheet(place: Place, body: WrittenSheet) -> SheetView:
    """Changes the base values. What the character has earned stays."""
    character = Character.objects.get(pk=place.character_id)
    save = sheet_saver(character, body)
    services.edit(place, character.name, save)
    return _afresh(place)


@endpoint(_mastered)
def retire_or_recall(place: Place, body: Retirement) -> SheetView:
    (services.retire if body.retired else services.recall)(place)
    return _afresh(place)
