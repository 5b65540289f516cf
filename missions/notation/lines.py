"""A pasted text as numbered lines, without what a chat or an editor has put around them."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.importing.values import LONGEST_TEXT, tidy
from missions.notation.quoting import QUOTED
from missions.notation.words import SIGN

TYPED_LENGTH = 50_000
MOST_LINES = 1000

_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_UNSEEN = re.compile("[\xad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_CLOCK = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{2,4})?"
_STAMP = rf"(?:{_DATE},? {_CLOCK}|{_CLOCK}(?:, {_DATE})?)"
_SENDER = re.compile(
    rf"(?:\[{_STAMP}\]|{_STAMP} -) [^:]{{1,40}}: ?|[^:]{{1,40}}, \[{_STAMP}\]:?$", re.IGNORECASE
)
_BULLETS = re.compile(
    rf"(?:(?:[•◦·‣⁃▪▫■□●○►▶▸➤➢→↳✓✔>#|\uf0b7]\ufe0f?|[-–—*+](?![\d+])|\d{{1,2}}[.)](?= )) ?){{0,6}}"
    rf"(?:{SIGN} ?(?=[^\W\d_]{{2}})(?!no\b|nessun))?"
)
_EMPHASIS = re.compile(
    rf"{QUOTED}|(?<![\w*])(?P<mark>\*{{1,3}}|_{{1,2}}|`{{1,3}})(?P<text>[^*_`«»]+)(?P=mark)"
)
_SIGN_AFTER = re.compile(rf"{QUOTED}|(?<!\S)(?P<value>[\dDd+]{{1,8}})(?P<sign>{SIGN})(?![^\s,;])")
_RULED = re.compile(r"[-–—_=*~`.|:+ ]*")


class Line(NamedTuple):
    """`apart` says that a blank line, or the start of the text, is just above it."""

    number: int
    written: str
    text: str
    apart: bool
    begins_a_message: bool

    @property
    def is_too_long(self) -> bool:
        return len(self.written) > LONGEST_TEXT


class Unreadable(Exception):
    """A line cannot be read, for the reason given."""


def _bare(text: str) -> str:
    text = _EMPHASIS.sub(lambda found: found["text"] or found[0], text).strip().removeprefix("```")
    text = _SIGN_AFTER.sub(lambda found: found["sign"] + found["value"] if found["sign"] else found[0], text)
    return "" if _RULED.fullmatch(text) else _BULLETS.sub("", text, count=1).removesuffix("```").strip()


def lines_of(text: str) -> list[Line]:
    """Those that are not blank. Raises `Refused` if there is too much to read."""
    if len(text) - text.count("\r\n") > TYPED_LENGTH:
        why = _("The text has more than %(most)s characters. Paste a part at a time.")
        raise Refused(why % {"most": TYPED_LENGTH})
    written = _BREAK.split(text.rstrip())
    if len(written) > MOST_LINES:
        raise Refused(
            _("The text has more than %(most)s lines. Paste a part at a time.") % {"most": MOST_LINES}
        )
    lines, apart = [], True
    for number, each in enumerate(written, start=1):
        seen = tidy(_UNSEEN.sub("", each.strip()))
        sender = _SENDER.match(seen)
        if bare := _bare(seen[sender.end() :] if sender else seen):
            lines.append(Line(number, each.strip(), bare, apart, bool(sender)))
        apart = not bare
    return lines
