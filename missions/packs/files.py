"""A pack as a file. docs/playing/packs.md describes it."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from common.refusals import Refused
from engine.formats import FORMAT
from missions.archive import MissionRecord
from missions.packs.reading import ARCHIVE, PACK, STORY, Reader
from missions.pictures.services import jpegs

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_LEVELS = 32
MOST_MISSIONS = 200


class Pack(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    missions: Sequence[MissionRecord]
    pictures: dict[str, bytes] = {}

    @property
    def named_pictures(self) -> set[str]:
        return {tag for mission in self.missions for tag in mission.pictures}


def _check_count(missions: Sequence[MissionRecord]) -> None:
    if not 1 <= len(missions) <= MOST_MISSIONS:
        raise Refused(_("A pack holds from 1 to %(most)s missions.") % {"most": MOST_MISSIONS})


def too_heavy() -> str:
    return _("A pack must be %(most)s MB at most.") % {"most": MOST_MEGABYTES}


def write(missions: Sequence[MissionRecord]) -> bytes:
    _check_count(missions)
    pack = Pack(PACK, FORMAT, missions, jpegs(tag for one in missions for tag in one.pictures))
    data = msgspec.json.format(msgspec.json.encode(pack), indent=1) + b"\n"
    if len(data) > MOST_BYTES:
        raise Refused(too_heavy())
    return data


def read(data: bytes) -> Pack:
    """Reads a pack and checks its shape; `missions.restore` checks the values. Raises `Refused`."""
    reader = Reader(
        {PACK: Pack},
        MOST_BYTES,
        MOST_LEVELS,
        too_heavy=too_heavy(),
        foreign=_("This is not a pack of missions. Choose a file that was exported from this page."),
        newer=_("This pack comes from a newer Drappello. Update this one, then import it again."),
        mistaken={
            ARCHIVE: _("This is the archive of a whole campaign, not a pack of missions."),
            STORY: _("This is the pack of a whole campaign. Import it on the page of campaigns."),
        },
    )
    pack = reader.read(data)
    _check_count(pack.missions)
    return pack
