"""A colour and an emblem for anybody, made from a key. They are the same on every page and in print."""

import re
import zlib
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

# The two counts share no factor, so keys that differ only in their number differ in both.
COLOURS = ("#6db7e8", "#f08a4b", "#8fc965", "#b79af0", "#e6cf6e", "#4fcfbc", "#f283a5", "#b5c1c9")
CHARGES = (
    "M5 13l7-8 7 8v5l-7-8-7 8z",
    "M6 5h3v2h1.5V5h3v2H15V5h3v5l-2 1v8h-2.5v-4h-3v4H8v-8l-2-1z",
    "M12 4l2.1 5.4 5.7.3-4.4 3.7 1.5 5.6-4.9-3.2L7.1 19l1.5-5.6-4.4-3.7 5.7-.3z",
    "M12 5a7 7 0 1 0 7 8.5A5.6 5.6 0 0 1 12 5z",
    "M5 6l3-1v6h2.5V6L12 3.5 13.5 6v5H16V5l3 1v8h-5.5v6h-3v-6H5z",
    "M12 4l7 8-7 8-7-8zm0 5l-2.6 3 2.6 3 2.6-3z",
    "M4 18l6-12 3.5 7 2-3 4.5 8z",
    "M5 7l4 4 3-6 3 6 4-4-1.5 11h-11z",
    "M6 5h12l-4.5 7 4.5 7H6l4.5-7z",
    "M5 5l3.5 3L12 5l3.5 3L19 5v4l-3.5 3L12 9l-3.5 3L5 9z"
    "m0 7l3.5 3 3.5-3 3.5 3 3.5-3v4l-3.5 3-3.5-3-3.5 3L5 16z",
    "M12 4l7 8h-4.5v7h-5v-7H5z",
    "M4 12q8-11 16 0-8 11-16 0zm8-3a3 3 0 0 0 0 6 3 3 0 0 0 0-6z",
    "M5 5h3.4v14H5zm5.3 0h3.4v11h-3.4zm5.3 0H19v14h-3.4z",
)
_BANNER = "M0 0h24v28l-12-5-12 5z"
_HORNED_SHIELD = "M1 1l6 2.5h10L23 1v16L12 27 1 17z"
_INK = "#171912"


def _place(key: str) -> int:
    stem, number = re.findall(r"(?s)(.*?)([0-9]{0,6})\Z", key)[0]
    return zlib.crc32(stem.encode()) + int(number or 0)


def shapes(key: str, *, hostile: bool = False, portrait: str = "") -> SafeString:
    """What goes in a drawing of 24 by 28. A portrait takes the place of the charge."""
    place = _place(key)
    colour, charge = COLOURS[place % len(COLOURS)], CHARGES[place % len(CHARGES)]
    if hostile and portrait:
        outlined = '<path d="{}" fill="{}" stroke="{}" stroke-width="1.6"/><image href="{}" {}/>'
        framing = (
            'x="3" y="5" width="18" height="18" preserveAspectRatio="xMidYMin slice" clip-path="circle()"'
        )
        return format_html(outlined, _HORNED_SHIELD, colour, colour, portrait, SafeString(framing))
    if hostile:
        outlined = '<path d="{}" fill="{}" stroke="{}" stroke-width="1.6"/><path d="{}" fill="{}" {}/>'
        smaller = SafeString('fill-rule="evenodd" transform="matrix(.82 0 0 .82 2.2 3)"')
        return format_html(outlined, _HORNED_SHIELD, _INK, colour, charge, colour, smaller)
    field = format_html('<path d="{}" fill="{}"/>', _BANNER, colour)
    if portrait:
        frame = SafeString('x="1.2" y="1.2" width="21.6" height="20.6" preserveAspectRatio="xMidYMin slice"')
        return format_html('{}<image href="{}" {}/>', field, portrait, frame)
    return format_html('{}<path d="{}" fill="{}" fill-rule="evenodd"/>', field, charge, _INK)


@lru_cache(maxsize=512)
def emblem(key: str, *, hostile: bool = False, portrait: str = "", size: str = "") -> SafeString:
    drawn = shapes(key, hostile=hostile, portrait=portrait)
    return format_html('<svg class="emblem {}" viewBox="0 0 24 28" aria-hidden="true">{}</svg>', size, drawn)


def drawing(key: str, *, hostile: bool = False) -> str:
    """As a file of its own, for print."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 28">{shapes(key, hostile=hostile)}</svg>'
