"""An army list as builders copy one out: a line for each unit, with its points, and its details under it."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.importing.values import LONGEST_TEXT, tidy

LIST_LENGTH = 50_000
MOST_UNITS = 100

_HEAD_READ = 300
# With the unseen characters that chats put around them.
_BULLETS = "-–*•◦·▪. \t\xa0\u200b\u200e\u2060\ufeff"
_NAME = (
    r"(?:\w{1,12} ?[0-9]: )?(?:(?P<before>[0-9]{1,2}) ?[x×]? )?(?P<name>[^:()\[\]]{2,80}?)"
    r"(?: [x×](?P<after>[0-9]{1,2}))?(?: ?\[legends\])?"
)
_UNIT = re.compile(
    rf"{_NAME}(?: ?[(\[][^()\[\]]{{0,20}}?|:? [-–] |: )"
    r"(?P<points>[0-9][0-9.,]{0,6}) ?(?:pts?|points?|punti)\b.*",
    re.IGNORECASE,
)
_WITH_A_BARE_NUMBER = re.compile(rf"{_NAME}(?: ?[(\[]| [-–] )(?P<points>[0-9]{{2,4}})[)\]]?", re.IGNORECASE)
_MODELS = re.compile(r"([0-9]{1,2}) modell?[sio]?\b", re.IGNORECASE)
_SMALLEST_GAME = 500
_TOTAL = re.compile(r"[+#].*|.*\b(?:total[e]?|enhancements?)\b.*", re.IGNORECASE)
# A sheet's own line may have points too.
_VALUES = re.compile(r"""[0-9]["”″] .*[2-6]\+|[0-9]/[0-9].*[2-6]\+""")


class Detail(NamedTuple):
    """A line without its bullet. `depth` is greater for one that is nested under another."""

    depth: int
    text: str


class ListedUnit(NamedTuple):
    """A line with a name and points. `wargear` follows its colon, and `details` are the lines under it."""

    line: Detail
    name: str
    points: int
    size: int | None
    wargear: str
    details: list[Detail]


def _detail(written: str) -> Detail:
    line = written[:LONGEST_TEXT].replace("**", "")
    text = line.lstrip(_BULLETS)
    margin = line.removesuffix(text).expandtabs(4)
    # A hollow bullet is nested even where the indents were lost.
    return Detail(len(margin) + ("◦" in margin), tidy(text))


def _unit(line: Detail, found: re.Match[str]) -> ListedUnit:
    counted = _MODELS.search(found[0][found.end("name") : found.end("points")])
    size = found["before"] or found["after"] or (counted and counted[1])
    points, wargear = re.sub("[.,]", "", found["points"]), line.text[found.end("points") :].partition(":")[2]
    return ListedUnit(line, found["name"].strip(), int(points), int(size) if size else None, wargear, [])


def units_in_list(text: str) -> list[ListedUnit]:
    """None at all, unless the text is such a list."""
    lines = list(map(_detail, text[:LIST_LENGTH].splitlines()))
    heads = [line.text[:_HEAD_READ] for line in lines]
    if any(map(_VALUES.search, heads)):
        return []
    priced = [_UNIT.fullmatch(head) or _WITH_A_BARE_NUMBER.fullmatch(head) for head in heads]
    # On a line alone, a bare number could be anything.
    if [found.re for found in priced if found] == [_WITH_A_BARE_NUMBER]:
        return []
    units: list[ListedUnit] = []
    details, apart = list[Detail](), True
    for line, found in zip(lines, priced, strict=True):
        if found and not _TOTAL.fullmatch(found["name"].strip()):
            units.append(_unit(line, found))
            details = units[-1].details
        elif line.text[:1] in ("+", "#") or (apart and not line.depth and line.text[:1].isalpha()):
            # A heading, whose lines are no unit's.
            details = []
        elif line.text:
            details.append(line)
        apart = not line.text
    return units[:MOST_UNITS]


def titles_of(units: list[ListedUnit]) -> list[ListedUnit]:
    """The list's own name and the size of its game: the first lines, whose points cover all the others'."""
    for first in (2, 1):
        titles, total = units[:first], sum(unit.points for unit in units[first:])
        if total and all(
            each.points == total or each.points >= max(total, _SMALLEST_GAME) for each in titles
        ):
            return titles
    return []


def has_no_values() -> Refused:
    why = _(
        "This is an army list, which has names and points but no values. Import its roster file "
        "(.rosz or .json), or load a catalogue and paste the list there."
    )
    return Refused(why)
