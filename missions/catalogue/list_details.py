"""The lines under a unit of an army list, matched by name to a datasheet's kinds of model and wargear.

Builders nest wargear under its models, but a paste may lose the indents, so the names decide what a line is.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from common.search import fold
from missions.catalogue.list_text import Detail, ListedUnit
from missions.catalogue.loadouts import Loadout
from missions.catalogue.prose import stem

_ASIDE = re.compile(
    r" ?[(\[](?:[^()\[\]]{0,12}?[0-9] ?(?:pts?|points?|punti)|aura|psychic)[)\]]", re.IGNORECASE
)
_COUNTED = re.compile(r"(?:([0-9]{1,3})(?: ?[x×] |[x×]| ))?(.*?)(?: [x×]([0-9]{1,3}))?", re.IGNORECASE)
_BEARERS = re.compile(r"([0-9]{1,3})x? (?:with|con) (.+)", re.IGNORECASE)
_WITH = re.compile(r" (?:w/ ?|with |con )", re.IGNORECASE)
_AND = re.compile(r" (?:and|e|&|\+) ", re.IGNORECASE)
_MODE = re.compile(r" [-–—] ")
_MODELS = re.compile(r"models?|modell[oi]", re.IGNORECASE)
_REMARK = re.compile(r"(?:warlord|enhancements?|attached|leading|led by|categories|rules)\b", re.IGNORECASE)


@dataclass
class Group:
    """Some models and what they carry. `kinds` and the wargear are places in the loadout's.

    They have `totals` among them, and `each` apiece. `bearers` is how many the lines of `4 with…` count.
    """

    kinds: tuple[int, ...]
    count: int | None
    line: str
    totals: Counter[int] = field(default_factory=Counter)
    each: Counter[int] = field(default_factory=Counter)
    bearers: int = 0
    has_unknown_wargear: bool = False


def _counted(text: str) -> tuple[int | None, str]:
    found = _COUNTED.fullmatch(text.strip())
    assert found
    count = found[1] or found[3]
    return int(count) if count else None, found[2]


def _words(name: str) -> list[str]:
    return list(map(stem, fold(name).split()))


class Details:
    """`whole` has what is said of the unit, `models` what is said of a kind, and `unused` the rest."""

    def __init__(self, unit: ListedUnit, loadout: Loadout) -> None:
        self._loadout = loadout
        names = (stem(_ASIDE.sub("", item.name)) for item in loadout.wargear)
        self._places = {name: place for place, name in enumerate(names) if name}
        self._names = [list(map(_words, (kind.name, *kind.joined))) for kind in loadout.kinds]
        self.whole = Group(tuple(range(len(loadout.kinds))), unit.size, f"{unit.size}x {unit.name}")
        self.models: list[Group] = []
        self.unused: list[str] = []
        self._carry(self.whole, unit.wargear)
        self._read(unit.details)

    def _place_of(self, name: str) -> int | None:
        """No slip of the pen is forgiven: different weapons have names that are nearly the same."""
        return self._places.get(stem(name), self._places.get(stem(_MODE.split(name)[0])))

    def _kinds_named(self, name: str) -> tuple[int, ...]:
        """By the whole name or, if just one kind fits, with words more or fewer at its start."""
        words, kinds = _words(name), self._loadout.kinds
        if same := tuple(place for place, names in enumerate(self._names) if words in names):
            return same
        if not words or self._place_of(name) is not None:
            return ()
        if len(kinds) == 1 and stem(name) == stem(self._loadout.datasheet.name):
            return (0,)
        near = tuple(
            place
            for place, names in enumerate(self._names)
            if any(other[-len(words) :] == words or words[-len(other) :] == other for other in names)
        )
        return near if len({kinds[place].name for place in near}) == 1 else ()

    def _places_in(self, name: str) -> list[int]:
        """An "and" is within a name if some wargear has that name."""
        for names in ([name], _AND.split(name)):
            places = [place for each in names if (place := self._place_of(each)) is not None]
            if len(places) == len(names):
                return places
        return []

    def _carry(self, group: Group, text: str) -> None:
        items = [item for part in re.split("[,;()]", _ASIDE.sub("", text)) if (item := part.strip())]
        # `Knife, 2x Pistol` is what one model has, and `4x Knife, 8x Pistol` what they all have.
        held = group.each if any(_counted(item)[0] is None for item in items) else group.totals
        bearers = 1
        for item in items:
            if some := _BEARERS.fullmatch(item):
                held, bearers = group.totals, int(some[1])
                group.bearers += bearers
            count, name = _counted(some[2] if some else item)
            copies = bearers * (1 if count is None else count)
            if copies and (places := self._places_in(name)):
                held.update(dict.fromkeys(places, copies))
            else:
                self.unused.append(item)
                group.has_unknown_wargear |= not _REMARK.match(name)

    def _models(self, text: str, *, has_lines: bool) -> Group | None:
        """Those that a line begins, if it does. They are of no kind if the datasheet has none like them."""
        head, _colon, items = text.partition(":")
        count, title = _counted(head)
        name, *carried = _WITH.split(title, 1)
        if kinds := self._kinds_named(title) or self._kinds_named(name):
            self.models.append(group := Group(kinds, 1 if count is None else count, text))
            self._carry(group, items if items.strip() or has_lines else "".join(carried))
            return group
        if (has_lines or items.strip()) and not (self._places_in(title) or self._loadout.is_one_model):
            self.unused.append(text)
            return Group((), count, text)
        return None

    def _read(self, details: list[Detail]) -> None:
        group, depth, is_nested = self.whole, 0, False
        for line, following in zip(details, [*details[1:], None], strict=False):
            text = _ASIDE.sub("", line.text.removeprefix("Selections: "))
            has_lines = bool(following and following.depth > line.depth)
            is_under = group is not self.whole and line.depth > depth
            if is_nested and not is_under:
                group = self.whole
            count, name = _counted(text)
            if _REMARK.match(text) or (is_under and not group.kinds):
                self.unused.append(line.text)
            elif count and _MODELS.fullmatch(name) and self.whole.count in (None, count):
                self.whole.count, self.whole.line = count, text
            elif has_lines and len(self._places_in(name)) > 1:
                # A pair of weapons, each of which has its own line below.
                continue
            elif not (is_under or _BEARERS.match(text)) and (
                begun := self._models(text, has_lines=has_lines)
            ):
                group, depth, is_nested = begun, line.depth, has_lines or ":" in text
            else:
                self._carry(group, text.replace(":", ","))
