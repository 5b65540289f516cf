"""The names in an army list, as army builders copy one out: a line for each unit, with its points."""

import re

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.importing.values import tidy

LIST_LENGTH = 50_000
MOST_NAMES = 100

_NAME = (
    r"[-*•◦. ]{0,6}(?:\w{1,12} ?[0-9]: )?(?:[0-9]{1,2} ?[x×]? )?(?P<name>[^:()\[\]]{2,80}?)"
    r"(?: [x×][0-9]{1,2})?(?: ?\[legends\])?"
)
_UNIT = re.compile(
    rf"{_NAME}(?: ?[(\[][^()\[\]]{{0,20}}?|:? [-–] |: )"
    r"(?P<points>[0-9][0-9.,]{0,6}) ?(?:pts?|points?|punti)\b.*",
    re.IGNORECASE,
)
_WITH_A_BARE_NUMBER = re.compile(rf"{_NAME}(?: ?[(\[]| [-–] )(?P<points>[0-9]{{2,4}})[)\]]?", re.IGNORECASE)
_SMALLEST_GAME = 500
_TOTAL = re.compile(r"[+#].*|.*\b(?:total[e]?|enhancements?)\b.*", re.IGNORECASE)
# A sheet's own line may have points too.
_VALUES = re.compile(r"""[0-9]["”″] .*[2-6]\+|[0-9]/[0-9].*[2-6]\+""")


def _priced(text: str) -> list[tuple[str, int]]:
    """The name and the points on each line that has both."""
    lines = [tidy(line[:300]).replace("**", "") for line in text[:LIST_LENGTH].splitlines()]
    if any(_VALUES.search(line) for line in lines):
        return []
    units = list(
        filter(None, (_UNIT.fullmatch(line) or _WITH_A_BARE_NUMBER.fullmatch(line) for line in lines))
    )
    # On a line alone, a bare number could be anything.
    if [unit.re for unit in units] == [_WITH_A_BARE_NUMBER]:
        return []
    priced = ((unit["name"].strip(), int(re.sub("[.,]", "", unit["points"]))) for unit in units)
    return [(name, points) for name, points in priced if not _TOTAL.fullmatch(name)]


def names_in_list(text: str) -> list[str]:
    """None at all, unless the text is such a list."""
    return list(dict.fromkeys(name for name, _points in _priced(text)))[:MOST_NAMES]


def titles_of_list(text: str) -> list[str]:
    """The list's own name and the size of its game: the first lines, whose points cover all the others'."""
    priced = _priced(text)
    for first in (2, 1):
        titles, total = priced[:first], sum(points for _name, points in priced[first:])
        if total and all(points == total or points >= max(total, _SMALLEST_GAME) for _name, points in titles):
            return [name for name, _points in titles]
    return []


def has_no_values() -> Refused:
    why = _(
        "This is an army list, which has names and points but no values. Import its roster file "
        "(.rosz or .json), or load a catalogue and paste the list there."
    )
    return Refused(why)
