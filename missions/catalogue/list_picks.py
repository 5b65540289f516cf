"""The sizes and wargear that an army list gives a datasheet. What it does not give is the datasheet's."""

from collections import Counter
from dataclasses import replace

from missions.catalogue.list_details import Details, Group
from missions.catalogue.list_text import ListedUnit
from missions.catalogue.loadouts import Loadout
from missions.catalogue.wargear import Wargear, is_ranged

_GUN, _BLADE, _ITEM = "gun", "blade", "item"


def _sorts(item: Wargear) -> set[str]:
    return {_GUN if is_ranged(line) else _BLADE for line in item.weapons} or {_ITEM}


class ListPicks:
    """`sizes` and `totals` have an entry for each kind. `totals` is by the wargear's place in the loadout's.

    `unused` has the list's words that set nothing, and `kept` the names of what only the datasheet gives.
    """

    def __init__(self, unit: ListedUnit, loadout: Loadout) -> None:
        details, self._kinds, self._wargear = Details(unit, loadout), loadout.kinds, loadout.wargear
        self._is_one_model = loadout.is_one_model
        self.sizes = [kind.size for kind in self._kinds]
        self.totals = [Counter[int]() for _kind in self._kinds]
        self.unused, self.kept = details.unused, list[str]()
        self._sized: set[int] = set()
        self._count(details)
        self._arm(details)
        self.sets_something = bool(self._sized or any(self.totals))
        told_in_full = self._told_in_full(details)
        for number, kind in enumerate(self._kinds):
            if self.sizes[number] and number not in self._sized and details.models:
                self.kept.append(kind.name)
            self._keep_the_rest(number, is_all=number in told_in_full)

    def _shares(self, count: int, numbers: tuple[int, ...]) -> list[int] | None:
        """How so many models divide among these kinds, if the datasheet leaves just one way."""
        kinds = [self._kinds[number] for number in numbers]
        least, most = [kind.size or 0 for kind in kinds], [kind.most or 0 for kind in kinds]
        if len(kinds) == 1:
            # Two of a lone model are two units.
            return None if count > 1 and self._is_one_model else [count]
        if exact := [sizes for sizes in ([0] * len(kinds), least, most) if sum(sizes) == count]:
            return exact[0]
        growing = [place for place, size in enumerate(least) if 0 < size < most[place]]
        if len(growing) != 1 or least[growing[0]] + count - sum(least) < 1:
            return None
        least[growing[0]] += count - sum(least)
        return least

    def _size(self, count: int, numbers: tuple[int, ...], line: str) -> None:
        if count < 0 or (shares := self._shares(count, numbers)) is None:
            self.unused.append(line)
            return
        for number, share in zip(numbers, shares, strict=True):
            self.sizes[number] = share
        self._sized.update(numbers)

    def _count(self, details: Details) -> None:
        whole, counts = details.whole, Counter[tuple[int, ...]]()
        for group in details.models:
            counts[group.kinds] += group.count or 0
        for numbers, line in {group.kinds: group.line for group in details.models}.items():
            self._size(counts[numbers], numbers, line)
        rest = tuple(number for number in whole.kinds if number not in self._sized)
        if whole.count is not None:
            self._size(whole.count - counts.total(), rest, whole.line)
        elif not details.models and whole.bearers >= max(1, sum(size or 0 for size in self.sizes)):
            self._size(whole.bearers, rest, f"{whole.bearers}x")

    def _by_size(self, group: Group) -> list[int]:
        return sorted(group.kinds, key=lambda number: self.sizes[number] or 0)

    def _bearers(self, place: int, group: Group) -> list[int]:
        """The kinds that start with it or else the commonest, which comes last."""
        by_size = self._by_size(group)
        owners = [
            number for number in by_size if self.sizes[number] and place in self._kinds[number].starts_with
        ]
        return owners or by_size[-1:]

    def _give(self, place: int, copies: int, group: Group) -> None:
        *few, commonest = self._bearers(place, group)
        for number in few:
            given = min(copies, (self.sizes[number] or 0) * self._kinds[number].starts_with[place])
            self.totals[number] += {place: given}
            copies -= given
        self.totals[commonest] += {place: copies}

    def _arm(self, details: Details) -> None:
        for group in (*details.models, details.whole):
            for place, copies in group.totals.items():
                self._give(place, copies, group)
            for place, copies in group.each.items():
                if group is not details.whole:
                    models = group.count or 0
                elif details.models:
                    # Beside its models' own wargear, this is the unit's: a banner, say.
                    models = 1
                else:
                    models = sum(self.sizes[number] or 1 for number in self._bearers(place, group))
                self._give(place, copies * models, group)

    def _told_in_full(self, details: Details) -> set[int]:
        """The kinds that the list names, or else the commonest, but for those with unknown wargear."""
        commonest = self._by_size(details.whole)[-1:]
        groups = details.models or [replace(details.whole, kinds=tuple(commonest))]
        doubted = {kind for group in groups if group.has_unknown_wargear for kind in group.kinds}
        return {kind for group in groups for kind in group.kinds} - doubted

    def _keep_the_rest(self, number: int, *, is_all: bool) -> None:
        """Guns, blades or items that the list has for every model take the place of the datasheet's.

        Builders list a blade for everybody. A list that has none was cut short, whatever `is_all` says.
        """
        totals, size = self.totals[number], self.sizes[number] or 1
        listed = Counter[str]()
        for place, copies in totals.items():
            listed.update(dict.fromkeys(_sorts(self._wargear[place]), copies))
        if listed[_BLADE] >= size and is_all:
            return
        for place, each in self._kinds[number].starts_with.items():
            if place not in totals and any(listed[sort] < size for sort in _sorts(self._wargear[place])):
                totals[place] = each * size
                if self.sizes[number] != 0:
                    whose = f" ({self._kinds[number].name})" if self._kinds[1:] else ""
                    self.kept.append(self._wargear[place].name + whose)
