"""A pack as a file. docs/packs.md describes it."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from missions.archive import MissionRecord
from stratagems.owned import Refused

FORMAT = "drappello-pack"
VERSION = 1
MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_LEVELS = 32
MOST_MISSIONS = 50
# It bounds the time that an import holds the database, whether it succeeds or not.
MOST_PARTS = 1000

_ARCHIVE = "drappello-campaign"
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)


class _Label(Struct):
    format: Any = None
    version: Any = None


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    missions: Sequence[MissionRecord]


def _check_count(missions: Sequence[MissionRecord]) -> None:
    if not 1 <= len(missions) <= MOST_MISSIONS:
        raise Refused(_("A pack holds from 1 to %(most)s missions.") % {"most": MOST_MISSIONS})
    parts = sum(len(one.profiles) + len(one.secondaries) for one in missions)
    decks = {one.deck for one in missions if one.deck}
    if parts + sum(len(deck.cards) for deck in decks) > MOST_PARTS:
        wording = _("A pack holds %(most)s enemies, secondaries and cards at most. Split it in two.")
        raise Refused(wording % {"most": MOST_PARTS})


def _too_heavy() -> Refused:
    return Refused(_("A pack must be %(most)s MB at most.") % {"most": MOST_MEGABYTES})


def _an_archive() -> Refused:
    return Refused(_("This is the archive of a whole campaign, not a pack of missions."))


def _cut_off() -> Refused:
    return Refused(_("The file is cut off. Download it or copy it again."))


def _not_a_pack() -> Refused:
    return Refused(_("This is not a pack of missions. Choose a file that was exported from this page."))


def write(missions: Sequence[MissionRecord]) -> bytes:
    _check_count(missions)
    data = msgspec.json.format(msgspec.json.encode(Pack(FORMAT, VERSION, missions)), indent=1) + b"\n"
    if len(data) > MOST_BYTES:
        raise _too_heavy()
    return data


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        # With its photos an archive is often this large, and then its size is not what is wrong.
        raise _an_archive() if _ARCHIVE.encode() in data[:100] else _too_heavy()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if not data.lstrip().startswith(b"{"):
            raise _not_a_pack() from error
        if error.end == len(data):
            raise _cut_off() from error
        raise Refused(_("The file is not in UTF-8. Save it again with that encoding.")) from error


def _check_shape(text: str) -> None:
    if not text.lstrip().startswith("{"):
        raise _not_a_pack()
    steps = (1 if mark in "[{" else -1 for mark in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > MOST_LEVELS for depth in accumulate(steps)):
        raise Refused(_("The file is nested more than %(most)s levels deep.") % {"most": MOST_LEVELS})


def _check_label(text: str) -> None:
    label = msgspec.json.decode(text, type=_Label)
    if label.format == _ARCHIVE:
        raise _an_archive()
    if label.format != FORMAT:
        raise _not_a_pack()
    if isinstance(label.version, int) and label.version > VERSION:
        raise Refused(_("This pack comes from a newer Drappello. Update this one, then import it again."))


def read(data: bytes) -> Sequence[MissionRecord]:
    """It checks the file's shape; `missions.restore` checks the values. Raises `Refused`."""
    text = _text(data)
    _check_shape(text)
    try:
        _check_label(text)
        missions = msgspec.json.decode(text, type=Pack).missions
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise _cut_off() from error
        raise Refused(_("The file is damaged: %(fault)s") % {"fault": str(error)[:200]}) from error
    _check_count(missions)
    return missions
