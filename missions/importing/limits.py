"""What is too much to read, and the refusals that several readers share."""

from django.utils.translation import gettext as _

from common.refusals import Refused

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED = 100 * MEGABYTE
MOST_LEVELS = 64
MOST_ELEMENTS = 500_000
MOST_ROWS = 5000
MOST_KINDS = 100
MOST_PROFILES = 20_000
MOST_TABS = 100
_VALUES_TO_AN_ELEMENT = 5


def too_heavy() -> str:
    return _("The file is larger than %(most)s MB.") % {"most": MOST_BYTES // MEGABYTE}


def damaged() -> Refused:
    return Refused(_("The file is damaged or incomplete. Export or save it again."))


def unknown_format() -> Refused:
    return Refused(_("This is neither a roster (.ros, .rosz, .json) nor a spreadsheet (.csv, .xlsx)."))


def too_deep() -> Refused:
    return Refused(_("The file is nested more than %(most)s levels deep.") % {"most": MOST_LEVELS})


def check_shape(levels: int = 0, elements: int = 0) -> None:
    if levels > MOST_LEVELS:
        raise too_deep()
    if elements > MOST_ELEMENTS:
        raise Refused(_("The file has more than %(most)s elements.") % {"most": MOST_ELEMENTS})


def count_xml(data: bytes) -> int:
    """About how many elements there are, for a refusal to come before the slow work of parsing."""
    # The parser takes quadratic time over a tag of many megabytes.
    if any(data.find(b"<", end - MEGABYTE, end) < 0 for end in range(MEGABYTE, len(data), MEGABYTE)):
        raise damaged()
    return max(data.count(b"<") // 2, data.count(b"=") // _VALUES_TO_AN_ELEMENT)


def count_json(data: bytes) -> int:
    return max(data.count(b"[") + data.count(b"{"), data.count(b",") // _VALUES_TO_AN_ELEMENT)


def too_many_rows() -> Refused:
    return Refused(_("The file has more than %(most)s rows. Split it.") % {"most": MOST_ROWS})
