"""An archive, or a campaign's pack, as a file."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from campaign.archive.records import Archive, StoryPack
from common.refusals import Refused
from missions.packs.reading import ARCHIVE, PACK, STORY, Reader

MOST_MEGABYTES = 200
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_LEVELS = 100


def too_heavy() -> str:
    return _("An archive must be %(most)s MB at most.") % {"most": MOST_MEGABYTES}


def check_size(size: int) -> None:
    """Refuses a file that is too large, without reading it."""
    if size > MOST_BYTES:
        raise Refused(too_heavy())


def _unplayed(pack: StoryPack) -> Archive:
    now = timezone.now()
    nothing_yet: dict[str, Any] = {
        "finished": False,
        "admits_each": False,
        "points": 0,
        "chapter": 1,
        "party": [],
        "stages": [],
    }
    return Archive(exported_at=now, created_at=now, **nothing_yet, **asdict(pack))


def read(data: bytes) -> Archive:
    """A pack reads as the archive of a campaign that has not begun."""
    whole = Reader[Archive | StoryPack](
        {ARCHIVE: Archive, STORY: StoryPack},
        MOST_BYTES,
        MOST_LEVELS,
        too_heavy=too_heavy(),
        foreign=_("This is not the archive of a campaign. Choose a file from “Download the archive”."),
        newer=_("This archive comes from a newer Drappello. Update this one, then import it again."),
        mistaken={PACK: _("This is a pack of missions, not a campaign. Import it in the Library.")},
    ).read(data)
    return whole if isinstance(whole, Archive) else _unplayed(whole)
