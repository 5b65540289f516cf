"""The names in an army list, as army builders copy one out: a line for each unit, with its points."""

import re

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.importing.values import tidy

LIST_LENGTH = 50_000
MOST_NAMES = 100

_POINTS = r"[0-9][0-9.,]{0,6} ?(?:pts?|points?|punti)\b"
_UNIT = re.compile(
    r"[-*•◦. ]{0,6}(?:\w{1,12} ?[0-9]: )?(?:[0-9]{1,2} ?[x×]? )?(?P<name>[^:()\[\]]{2,80}?)"
    r"(?: [x×][0-9]{1,2})?"
    rf"(?: ?\[legends\])?(?: ?[(\[][^()\[\]]{{0,20}}?|:? [-–] |: ){_POINTS}.*",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"[+#].*|.*\b(?:total[e]?|enhancements?)\b.*", re.IGNORECASE)
# A sheet's own line may have points too.
_VALUES = re.compile(r"""[0-9]["”″] .*[2-6]\+|[0-9]/[0-9].*[2-6]\+""")


def names_in_list(text: str) -> list[str]:
    """None at all, unless the text is such a list."""
    lines = [tidy(line[:300]).replace("**", "") for line in text[:LIST_LENGTH].splitlines()]
    if any(_VALUES.search(line) for line in lines):
        return []
    names = (unit["name"].strip() for line in lines if (unit := _UNIT.fullmatch(line)))
    return list(dict.fromkeys(name for name in names if not _TOTAL.fullmatch(name)))[:MOST_NAMES]


def has_no_values() -> Refused:
    why = _(
        "This is an army list, which has names and points but no values. Import its roster file "
        "(.rosz or .json), or load a catalogue and paste the list there."
    )
    return Refused(why)
