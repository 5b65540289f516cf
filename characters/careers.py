"""A character's career across its campaigns, read from its own history, which goes with it (CAREER-5)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.history_entries import Earned, Fought, HistoryEntry
from characters.models import Character, Kind
from characters.outings import Deeds
from characters.services.tables import STANDARD_RULES

RANKS = len(STANDARD_RULES[Kind.PRESTIGE])


class Totals(NamedTuple):
    stages: int
    victories: int
    deaths: int
    deeds: Deeds

    @property
    def figures(self) -> list[tuple[str, int]]:
        return [(_("Stages"), self.stages), *self.deeds.figures, (_("Deaths"), self.deaths)]


def totals(stages: list[Fought]) -> Totals:
    counted = [deeds for stage in stages if (deeds := stage.outing.deeds)]
    deeds = Deeds(*(sum(getattr(one, name) for one in counted) for name in Deeds.__struct_fields__))
    return Totals(len(stages), sum(one.won for one in stages), sum(one.died for one in stages), deeds)


class CareerStage(NamedTuple):
    fought: Fought
    earned: list[Earned]


@dataclass
class Part:
    """One campaign's part of a career."""

    stages: list[CareerStage] = field(default_factory=list)

    @property
    def last(self) -> Fought:
        return self.stages[-1].fought

    @property
    def totals(self) -> Totals:
        return totals([stage.fought for stage in self.stages])

    def goes_on_with(self, line: Fought) -> bool:
        last = self.last
        if last.began and line.began:
            return last.began == line.began
        return last.campaign == line.campaign and last.stage < line.stage


class Rank(NamedTuple):
    """How much prestige a character has, and the name of its latest."""

    level: int
    name: str

    @property
    def pips(self) -> list[bool]:
        return [pip < self.level for pip in range(max(RANKS, self.level))]

    @property
    def place(self) -> str:
        return _("rank %(level)s of %(top)s") % {"level": self.level, "top": len(self.pips)}

    def __str__(self) -> str:
        return f"{self.name} · {self.place}" if self.level else _("No prestige yet")


def rank_of(character: Character) -> Rank:
    names = [award.name for award in character.awards.all() if award.kind == Kind.PRESTIGE]
    return Rank(len(names), names[-1] if names else "")


@dataclass
class Career:
    parts: list[Part]

    @property
    def stages(self) -> list[CareerStage]:
        return [stage for part in self.parts for stage in part.stages]

    @property
    def totals(self) -> Totals:
        return totals([stage.fought for stage in self.stages])

    @property
    def dice(self) -> Counter[int]:
        thrown = (stage.fought.outing.dice for stage in self.stages if stage.fought.outing.dice)
        return Counter(dict(enumerate(map(sum, zip(*thrown, strict=False)), 1)))


def career_of(history: Iterable[HistoryEntry]) -> Career:
    parts: list[Part] = []
    for line in history:
        if isinstance(line, Fought):
            if not (parts and parts[-1].goes_on_with(line)):
                parts.append(Part())
            parts[-1].stages.append(CareerStage(line, []))
        elif isinstance(line, Earned) and parts and line.origin == parts[-1].last.mission:
            parts[-1].stages[-1].earned.append(line)
    return Career(parts)
