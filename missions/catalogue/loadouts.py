"""What each kind of model starts with, from the prose of a datasheet's loadout."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from missions.catalogue.composition import MOST_KINDS, Kind, kinds_of
from missions.catalogue.datasheets import Datasheet
from missions.catalogue.prose import closest, paragraphs, stem
from missions.catalogue.wargear import wargear_of

_SENTENCE = re.compile(r"([^.:]{1,200}?) (?:is|are) (?:[a-z]+ )?equipped with ?:? ?([^.]*)", re.IGNORECASE)
_EVERYBODY = re.compile(r"(?:this|every|each|all|the) (?:model|unit)s?(?: in this unit)?", re.IGNORECASE)
_THE_OTHERS = re.compile(r"(?:every|each|all) other models?", re.IGNORECASE)
_SUBJECT = re.compile(
    r"(?:(one|[0-9]{1,2}) |the |every |each |all |an? )?(?:other )?(.+?)(?: models?)?", re.IGNORECASE
)
_ITEM = re.compile(r"(?:([1-9][0-9]?)x? )?(.+)")
_AND = re.compile(r", and |, | and ")
_ITEMS_READ = 100


class Loadout:
    """A datasheet's `kinds` with what they start with, its `wargear`, and the words that were `unmatched`."""

    def __init__(self, datasheet: Datasheet) -> None:
        self.datasheet = datasheet
        self.kinds, self.wargear = kinds_of(datasheet), wargear_of(datasheet)
        self.unmatched: list[str] = []
        self._places = {item.name: place for place, item in reversed(list(enumerate(self.wargear)))}
        self._room = _ITEMS_READ
        for paragraph in paragraphs(datasheet.loadout):
            for subject, items in _SENTENCE.findall(paragraph):
                carried = dict(self._items(items))
                for kind in self._bearers(subject.strip()):
                    kind.starts_with = kind.starts_with | carried
        self._join_the_alike()

    @property
    def is_one_model(self) -> bool:
        return [kind.most for kind in self.kinds] == [1]

    def _place_of(self, name: str) -> int | None:
        first, _, rest = name.partition(" ")
        found = closest(name, self._places)
        # The prose may put the unit's name before a weapon's.
        if not found and closest(first, self.datasheet.name.split()[:10]):
            found = closest(rest, self._places)
        return self._places[found] if found else None

    def _items(self, text: str) -> Iterator[tuple[int, int]]:
        names = set(map(stem, self._places))
        for part in text.split(";"):
            # A comma or an "and" is within a name if some wargear has that name.
            for item in [part] if stem(part.strip().lstrip("0123456789")) in names else _AND.split(part):
                if not (match := _ITEM.fullmatch(item.strip())) or match[2].lower() == "nothing":
                    continue
                self._room -= 1
                if self._room >= 0 and (place := self._place_of(match[2])) is not None:
                    yield place, int(match[1] or 1)
                else:
                    self.unmatched.append(match[2])

    def _bearers(self, subject: str) -> list[Kind]:
        if _EVERYBODY.fullmatch(subject) or self.is_one_model:
            return self.kinds
        if _THE_OTHERS.fullmatch(subject):
            return [kind for kind in self.kinds if not kind.starts_with]
        found = [kind for part in _AND.split(subject)[:MOST_KINDS] if (kind := self._kind_named(part))]
        if not found:
            self.unmatched.append(subject)
        return found

    def _kind_named(self, subject: str) -> Kind | None:
        if not (match := _SUBJECT.fullmatch(subject)):
            return None
        names = [kind.name for kind in self.kinds]
        ending = [name for name in names if stem(name).endswith(stem(match[2]))]
        name = closest(match[2], names) or (ending[0] if len(set(ending)) == 1 else None)
        # Those that were set apart come first, and the rest of their kind last.
        kind = next((kind for kind in reversed(self.kinds) if kind.name == name), None)
        some = 0 if not match[1] else int(match[1]) if match[1].isdecimal() else 1
        if not (kind and kind.size and kind.most and 0 < some < kind.size and len(self.kinds) < MOST_KINDS):
            return kind
        apart = replace(kind, size=some, most=some)
        kind.size, kind.most = kind.size - some, kind.most - some
        self.kinds.insert(self.kinds.index(kind), apart)
        return apart

    def _join_the_alike(self) -> None:
        """A leader who differs only in name is one more of the troop."""
        joined: list[Kind] = []
        for kind in self.kinds:
            same = (
                one for one in joined if (one.profile, one.starts_with) == (kind.profile, kind.starts_with)
            )
            if (
                (twin := next(same, None))
                and kind.profile
                and twin.size
                and twin.most
                and kind.size
                and kind.most
            ):
                twin.joined = [*twin.joined, twin.name, kind.name]
                twin.name = kind.name if kind.most > twin.most else twin.name
                twin.size, twin.most = twin.size + kind.size, twin.most + kind.most
            else:
                joined.append(kind)
        self.kinds = joined
