"""Reading the files that Drappello exports: packs of missions, and the archives of campaigns."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar

import msgspec
from django.utils.translation import gettext as _

from stratagems.owned import Refused

PACK = "drappello-pack"
ARCHIVE = "drappello-campaign"

T = TypeVar("T")

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)


class _Label(msgspec.Struct):
    format: Any = None
    version: Any = None


def _cut_off() -> Refused:
    return Refused(_("The file is cut off. Download it or copy it again."))


@dataclass(frozen=True)
class Reader(Generic[T]):
    """The last four are its refusals. `mistaken` has one for each other format that people may bring."""

    shape: type[T]
    format: str
    version: int
    most_bytes: int
    most_levels: int
    too_heavy: str
    foreign: str
    newer: str
    mistaken: Mapping[str, str]

    def read(self, data: bytes) -> T:
        """It checks the file's shape, not its values. Raises `Refused`."""
        text = self._text(data)
        self._check_depth(text)
        try:
            self._check_label(msgspec.json.decode(text, type=_Label))
            return msgspec.json.decode(text, type=self.shape)
        except msgspec.DecodeError as error:
            if "truncated" in str(error):
                raise _cut_off() from error
            raise Refused(_("The file is damaged: %(fault)s") % {"fault": str(error)[:200]}) from error

    def _text(self, data: bytes) -> str:
        if len(data) > self.most_bytes:
            # With its photos an archive is often larger than a pack, and then its size is not what is wrong.
            others = (words for other, words in self.mistaken.items() if other.encode() in data[:100])
            raise Refused(next(others, self.too_heavy))
        try:
            return data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            if not data.lstrip().startswith(b"{"):
                raise Refused(self.foreign) from error
            if error.end == len(data):
                raise _cut_off() from error
            raise Refused(_("The file is not in UTF-8. Save it again with that encoding.")) from error

    def _check_depth(self, text: str) -> None:
        if not re.match(r"\s*\{", text):
            raise Refused(self.foreign)
        steps = (1 if mark in "[{" else -1 for mark in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > self.most_levels for depth in accumulate(steps)):
            wording = _("The file is nested more than %(most)s levels deep.")
            raise Refused(wording % {"most": self.most_levels})

    def _check_label(self, label: _Label) -> None:
        if label.format != self.format:
            raise Refused(self.mistaken.get(str(label.format), self.foreign))
        if isinstance(label.version, int) and label.version > self.version:
            raise Refused(self.newer)
