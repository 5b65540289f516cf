"""An archive as a file."""

from django.utils.translation import gettext as _

from campaign.archive.records import Archive
from common.refusals import Refused
from missions.packs.reading import ARCHIVE, PACK, Reader

MOST_MEGABYTES = 200
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_LEVELS = 100


def too_heavy() -> str:
    return _("An archive must be %(most)s MB at most.") % {"most": MOST_MEGABYTES}


def check_size(size: int) -> None:
    """Refuses a file that is too large, without reading it."""
    if size > MOST_BYTES:
        raise Refused(too_heavy())


def read(data: bytes) -> Archive:
    return Reader(
        Archive,
        ARCHIVE,
        MOST_BYTES,
        MOST_LEVELS,
        too_heavy=too_heavy(),
        foreign=_("This is not the archive of a campaign. Choose a file from “Download the archive”."),
        newer=_("This archive comes from a newer Drappello. Update this one, then import it again."),
        mistaken={PACK: _("This is a pack of missions, not a campaign. Import it in the Library.")},
    ).read(data)
