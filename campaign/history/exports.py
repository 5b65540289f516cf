from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.archive.writing import archive
from campaign.history.markdown import markdown
from campaign.models import Campaign, Member
from engine.data.commands import Seat


class Format(NamedTuple):
    extension: str
    content_type: str
    masters_only: bool
    write: Callable[[Campaign, Seat], bytes]


FORMATS = {
    "json": Format("json", "application/json", True, lambda campaign, _seat: archive(campaign)),
    "markdown": Format(
        "md", "text/markdown; charset=utf-8", False, lambda campaign, seat: markdown(campaign, seat).encode()
    ),
}


def download(member: Member, name: str) -> HttpResponse | None:
    """None if there is no such format for this member."""
    format_ = FORMATS.get(name)
    if format_ is None or (format_.masters_only and not member.is_master):
        return None
    filename = f"{slugify(member.campaign.name) or 'drappello'}.{format_.extension}"
    return HttpResponse(
        format_.write(member.campaign, Seat(master=member.is_master)),
        content_type=format_.content_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
