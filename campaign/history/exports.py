"""The formats that a campaign is exported in, and who may have each."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from battles.models import Entry
from campaign.archive.writing import archive, story_pack
from campaign.history.chronicle import Chronicle, Progress, chronicle
from campaign.history.formats import markdown, pdf, spreadsheet, webpage
from campaign.models import Campaign, Member
from campaign.story.journal import reader_of
from common import child_process
from common.paper import unprintable_in
from engine.data.commands import Seat

# Of the battles' logs: about twenty stages. Fewer take under a second, which a request can wait.
LARGE_ENTRIES = 5000
# In a header. A proxy may take no more than 4 kB of those.
_MOST_WORDS, _WORD_LENGTH = 10, 20


class Format(NamedTuple):
    """One kind of export.

    The archive and the pack have no `writer`. They are the campaign `whole`, and only masters get them.
    """

    extension: str
    content_type: str
    title: object
    purpose: object
    writer: Callable[[Chronicle, Progress], bytes] | None
    whole: Callable[[Campaign], bytes] = archive

    def write(self, campaign: Campaign, seat: Seat, progress: Progress = lambda _share: None) -> bytes:
        return self.writer(chronicle(campaign, seat), progress) if self.writer else self.whole(campaign)

    def attachment(self, campaign: Campaign, content: bytes) -> HttpResponse:
        filename = f"{slugify(campaign.name) or 'drappello'}.{self.extension}"
        headers = {"Content-Disposition": content_disposition_header(True, filename)}
        if words := unprintable_in(content):
            headers["Unprintable-Words"] = ",".join(
                quote(word[:_WORD_LENGTH]) for word in words[:_MOST_WORDS]
            )
        return HttpResponse(content, content_type=self.content_type, headers=headers)


FORMATS = {
    "pdf": Format("pdf", "application/pdf", "PDF", _("A book to print and keep."), pdf.write),
    "html": Format(
        "html", "text/html; charset=utf-8", "HTML", _("One page that opens anywhere."), webpage.write
    ),
    "markdown": Format(
        "md", "text/markdown; charset=utf-8", "Markdown", _("Text to edit or post."), markdown.write
    ),
    "csv": Format(
        "csv", "text/csv; charset=utf-8", "CSV", _("Every event, for a spreadsheet."), spreadsheet.write
    ),
    "json": Format(
        "json", "application/json", _("Archive"), _("The whole campaign, to keep safe or move."), None
    ),
    "pack": Format(
        "pack.json",
        "application/json",
        _("Pack"),
        _("Its story and missions alone, for another master."),
        None,
        story_pack,
    ),
}


def formats_for(member: Member) -> dict[str, Format]:
    return {name: format_ for name, format_ in FORMATS.items() if format_.writer or member.is_organiser}


def is_large(campaign: Campaign, times: int = 1) -> bool:
    return Entry.objects.filter(battle__in=campaign.stages.values("battle")).count() > LARGE_ENTRIES * times


def _write(name: str, campaign: Campaign, seat: Seat) -> bytes:
    return FORMATS[name].write(campaign, seat)


def written(member: Member, name: str) -> bytes:
    return child_process.run(
        _write, name, member.campaign, reader_of(member), apart=is_large(member.campaign)
    )


def download(member: Member, name: str) -> HttpResponse | None:
    """The file as of now. None if there is no such format for this member."""
    format_ = formats_for(member).get(name)
    return format_.attachment(member.campaign, written(member, name)) if format_ else None
