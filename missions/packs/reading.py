"""Reading the files that Drappello exports: packs of missions, and the archives of campaigns."""

import json
import re
from array import array
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar

import msgspec
from django.utils.translation import gettext as _

from common.refusals import Refused
from common.validation import shape_fault
from engine.formats import FORMAT, NewerFormat, upgraded

PACK = "drappello-pack"
ARCHIVE = "drappello-campaign"
STORY = "drappello-story"

T = TypeVar("T")

# Drappello's own files have more bytes than this for each bracket or comma.
BYTES_TO_A_MARK = 8

_NOT_MARKS = bytes(set(range(256)) - set(b'[]{},"'))
_QUOTED = re.compile(rb'"[^"]*"?')
_STEPS = bytes.maketrans(b"[{]},", b"\x01\x01\xff\xff\x00")


class _Label(msgspec.Struct):
    """Raw, so that nothing is built from a file before it is known to be ours."""

    format: msgspec.Raw = msgspec.Raw()
    version: msgspec.Raw = msgspec.Raw()


def _short(raw: msgspec.Raw) -> Any:
    return msgspec.json.decode(raw) if 0 < len(raw) <= 200 else None


def _marks(text: bytes) -> bytes:
    """The brackets and commas, with the quotes of those strings that hold any."""
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    return unescaped.translate(None, _NOT_MARKS).replace(b'""', b"")


def _cut_off() -> Refused:
    return Refused(_("The file is cut off. Download it or copy it again."))


@dataclass(frozen=True)
class Reader(Generic[T]):
    """Reads files of the formats in `shapes`.

    The last four fields are its refusals; `mistaken` has one for each other format.
    """

    shapes: Mapping[str, type[T]]
    most_bytes: int
    most_levels: int
    too_heavy: str
    foreign: str
    newer: str
    mistaken: Mapping[str, str]

    def read(self, data: bytes) -> T:
        """Decodes a file and checks its shape, not its values. Raises `Refused`."""
        text = self._text(data)
        self._check_bulk(text)
        try:
            shape, version = self._labelled(msgspec.json.decode(text, type=_Label))
            return msgspec.json.decode(self._upgraded(text, shape, version), type=shape)
        except msgspec.DecodeError as error:
            if "truncated" in str(error):
                raise _cut_off() from error
            fault = ": ".join(filter(None, shape_fault(error)))
            raise Refused(_("The file is damaged: %(fault)s") % {"fault": fault}) from error

    def _text(self, data: bytes) -> bytes:
        """In UTF-8: as a `str`, one emoji would make it four times the size."""
        if len(data) > self.most_bytes:
            # With its photos an archive is often larger than a pack, and then its size is not what is wrong.
            others = (words for other, words in self.mistaken.items() if other.encode() in data[:100])
            raise Refused(next(others, self.too_heavy))
        try:
            text = data.decode(encoding := json.detect_encoding(data))
            return data.removeprefix(BOM_UTF8) if encoding.startswith("utf-8") else text.encode()
        except UnicodeDecodeError as error:
            if not data.lstrip().startswith(b"{"):
                raise Refused(self.foreign) from error
            if error.end == len(data):
                raise _cut_off() from error
            raise Refused(_("The file is not in UTF-8. Save it again with that encoding.")) from error

    def _check_bulk(self, text: bytes) -> None:
        if not re.match(rb"\s*\{", text):
            raise Refused(self.foreign)
        marks, most = _marks(text), self.most_bytes // BYTES_TO_A_MARK
        crowded = len(marks) > most
        steps = array("b", _QUOTED.sub(b"", marks[: 2**16] if crowded else marks).translate(_STEPS))
        if max(accumulate(steps)) > self.most_levels:
            wording = _("The file is nested more than %(most)s levels deep.")
            raise Refused(wording % {"most": self.most_levels})
        if crowded:
            raise Refused(_("The file has more than %(most)s elements.") % {"most": most})

    def _labelled(self, label: _Label) -> tuple[type[T], int]:
        """Its shape and version. A version that is no number at all is left for the decoder to refuse."""
        name, version = str(_short(label.format)), _short(label.version)
        if name not in self.shapes:
            raise Refused(self.mistaken.get(name, self.foreign))
        return self.shapes[name], version if isinstance(version, int) else FORMAT

    def _upgraded(self, text: bytes, shape: type[T], version: int) -> bytes:
        try:
            return upgraded(text, shape, version)
        except NewerFormat:
            raise Refused(self.newer) from None
        except (AttributeError, LookupError, TypeError) as error:
            # An upgrade takes for granted that the file is what its version says.
            raise msgspec.DecodeError(repr(error)) from error
