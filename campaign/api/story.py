"""A campaign's story. A `picture` is a tag, and every `text` is Markdown."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among, check, invalid
from accounts.api.paging import Page, Pager
from campaign.access import master_of, member_of
from campaign.models import Member, Passage
from campaign.story import marks, passages, pictures
from campaign.story.journal import Sort, journal, reader_of
from campaign.story.road import Road
from common.forms.fields import NameField
from common.validation import clean_field, form_data
from missions.pictures.services import response


class JournalEntry(Struct):
    """It was told during or after the `stage` with that number. `only_for` says whose secret it is."""

    key: str
    sort: Sort
    stage: int
    title: str
    text: str
    picture: str
    only_for: str
    chapter: int


class OpenMission(Struct):
    name: str
    teaser: str


class WrittenPassage(Body):
    """A `PUT` needs the `revision` that was read, and keeps the `kind`. Only a chapter has a `chapter`."""

    kind: Passage.Kind
    title: str
    chapter: int = 0
    text: str = ""
    picture: str = ""
    revision: Id = 0


class PassageView(WrittenPassage, kw_only=True):
    """A handout may have been `shown`, to everybody or in `secret` to the character `reader`."""

    id: int
    shown: bool
    secret: bool
    reader: int | None


class Showing(Body):
    """With no `reader`, which is a character's number, it is shown to everybody."""

    shown: bool = True
    reader: Id | None = None


class StoryMark(Body):
    name: str
    on: bool = True


def _view(passage: Passage) -> PassageView:
    return PassageView(
        Passage.Kind(passage.kind),
        passage.title,
        passage.chapter,
        passage.text,
        passage.picture,
        passage.revision,
        id=passage.pk,
        shown=passage.shown_after is not None,
        secret=passage.secret,
        reader=passage.reader.number if passage.reader else None,
    )


def _save(master: Member, passage: Passage, body: WrittenPassage) -> PassageView:
    form = passages.PassageForm(form_data(asdict(body)), None, passage, master.user)
    check(form)
    return _view(form.save())


def _passage(request: Request, pk: int, passage: int) -> tuple[Member, Passage]:
    master = master_of(request, pk)
    return master, get_object_or_404(master.campaign.passages, pk=passage)


def _marks(master: Member) -> list[StoryMark]:
    return [StoryMark(name, on) for name, on in marks.known(master.campaign).items()]


@endpoint(member_of)
def read_journal(member: Member, pager: Pager) -> Page[JournalEntry]:
    """What you have been told, oldest first."""
    return pager.page(journal(member.campaign, reader_of(member)), lambda entry: JournalEntry(*entry))


@endpoint(member_of)
def list_open_missions(member: Member, pager: Pager) -> Page[OpenMission]:
    """Those that players may know of."""
    return pager.page(Road(member.campaign).announced, lambda one: OpenMission(*one))


@endpoint(master_of)
def list_passages(master: Member, pager: Pager) -> Page[PassageView]:
    return pager.page(master.campaign.passages.select_related("reader"), _view)


@endpoint(master_of, 201)
def create_passage(master: Member, body: WrittenPassage) -> PassageView:
    return _save(master, Passage(campaign=master.campaign, kind=body.kind), body)


@endpoint(_passage)
def replace_passage(own: tuple[Member, Passage], body: WrittenPassage) -> PassageView:
    if body.kind != own[1].kind:
        raise invalid("kind", _("This value is not allowed."))
    return _save(*own, body)


@endpoint(_passage)
def show_handout(own: tuple[Member, Passage], body: Showing) -> PassageView:
    """Between stages."""
    master, handout = own
    if body.shown:
        reader = (
            None if body.reader is None else among(master.campaign.slots.filter(number=body.reader), "reader")
        )
        passages.show(handout, reader)
    else:
        passages.hide(handout)
    return _view(Passage.objects.get(pk=handout.pk))


@endpoint(_passage, 204)
def delete_passage(own: tuple[Member, Passage]) -> None:
    passages.delete(own[1])


@endpoint(master_of)
def list_marks(master: Member, pager: Pager) -> Page[StoryMark]:
    return pager.page(_marks(master), lambda mark: mark)


@endpoint(master_of)
def set_mark(master: Member, body: StoryMark) -> StoryMark:
    name = clean_field(NameField(), master.campaign.name, body.name)
    marks.set_mark(master.campaign, name, on=body.on)
    return StoryMark(name, body.on)


def _picture(request: Request, pk: int, tag: str) -> tuple[Member, str]:
    return member_of(request, pk), tag


@endpoint(_picture)
def read_campaign_picture(wanted: tuple[Member, str]) -> HttpResponse:
    """A JPEG that you have been shown."""
    return response(wanted[1], allowed=pictures.may_see(*wanted))
