"""Which missions are open, and why the others are not (STORY-2, STORY-5).

A mission that a fork leads to, or that has a lock, is open as soon as those allow. Any other waits its turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.models import Campaign, PlannedMission, Stage
from campaign.stages.points import Track
from campaign.story import marks
from engine.names import is_taken

Result = PlannedMission.Result


class Standing(StrEnum):
    PLAYED = "played"
    SKIPPED = "skipped"
    OPEN = "open"
    IN_LINE = "in_line"
    LOCKED = "locked"
    # On a branch that the party has not taken.
    PASSED = "passed"


class Fork(NamedTuple):
    start: PlannedMission
    won: bool


@dataclass
class Leg:
    """A mission on the road. `forks` lead to it. A way back to where the road began is not one."""

    planned: PlannedMission
    stages: list[Stage]
    forks: list[Fork] = field(default_factory=list)
    standing: Standing = Standing.IN_LINE
    after: PlannedMission | None = None

    @property
    def played(self) -> int:
        return len(self.stages)

    @property
    def won(self) -> bool:
        return any(stage.won for stage in self.stages)

    @property
    def is_conditional(self) -> bool:
        return bool(self.forks) or self.planned.has_a_lock

    @property
    def conditions(self) -> list[str]:
        """What opens it, in words."""
        planned = self.planned
        wordings = {
            Result.WON: _("“%(mission)s” is won"),
            Result.LOST: _("“%(mission)s” is lost"),
            Result.PLAYED: _("“%(mission)s” is played"),
        }
        ways = {start: Result.WON if won else Result.LOST for start, won in self.forks}
        ways |= {start: Result.PLAYED for start, won in self.forks if Fork(start, not won) in self.forks}
        fact = _("“%(mark)s” does not hold") if planned.unmarked else _("“%(mark)s” holds")
        parts = [
            _(" or ").join(wordings[result] % {"mission": start} for start, result in ways.items()),
            self.after and wordings[Result(planned.after_result)] % {"mission": self.after},
            planned.from_chapter and _("chapter %(chapter)s has begun") % {"chapter": planned.from_chapter},
            planned.mark and fact % {"mark": planned.mark},
        ]
        return [str(part) for part in parts if part]


class Road:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.stages = campaign, marks.results_of(campaign)
        self.legs = [
            Leg(planned, [stage for stage in self.stages if stage.mission_id == planned.mission_id])
            for planned in campaign.planned_missions.select_related("mission")
        ]
        self._by_id: dict[int | None, Leg] = {leg.planned.pk: leg for leg in self.legs}
        self._chapter = Track(sum(stage.points for stage in self.stages)).chapter
        self._join()
        self._judge()

    @cached_property
    def _marks(self) -> tuple[str, ...]:
        return marks.after(self.stages, self.campaign.marks.all())

    def _onward(self, leg: Leg) -> Iterator[tuple[bool, Leg]]:
        return ((won, to) for won in (True, False) if (to := self._by_id.get(leg.planned.leads_to(won=won))))

    def _reached_from(self, start: Leg) -> set[int]:
        found, waiting = set[int](), [start]
        while waiting:
            fresh = [to for _won, to in self._onward(waiting.pop()) if to.planned.pk not in found]
            found.update(to.planned.pk for to in fresh)
            waiting += fresh
        return found

    def _join(self) -> None:
        for leg in self.legs:
            leg.after = after.planned if (after := self._by_id.get(leg.planned.after_id)) else None
            for won, to in self._onward(leg):
                to.forks += [Fork(leg.planned, won)] * (to is not leg)
        # A loop that nothing else leads into is entered at its first mission.
        reached = {pk for leg in self.legs if not leg.forks for pk in self._reached_from(leg)}
        for leg in self.legs:
            if (
                leg.forks
                and leg.planned.pk not in reached
                and leg.planned.pk in (own := self._reached_from(leg))
            ):
                leg.forks = []
                reached |= own

    def _result(self, planned: PlannedMission) -> bool | None:
        """Whether it was won when last played. A mission that was skipped leads where a victory would."""
        stages = self._by_id[planned.pk].stages
        return stages[-1].won if stages else True if planned.skipped else None

    def _comes_round_again(self, leg: Leg) -> bool:
        """Whether the road has looped back to it since it was last played."""
        return any(
            start.stages
            and start.stages[-1].number >= leg.stages[-1].number
            and start.planned.leads_to(won=start.stages[-1].won) == leg.planned.pk
            for start in map(self._by_id.__getitem__, self._reached_from(leg))
        )

    def _judge_conditions(self, leg: Leg) -> Standing:
        planned, needs = leg.planned, [leg.forks] if leg.forks else []
        if leg.after:
            results = {Result.WON: [True], Result.LOST: [False]}.get(
                Result(planned.after_result), [True, False]
            )
            needs.append([Fork(leg.after, won) for won in results])
        unmet = [ways for ways in needs if not any(self._result(start) == won for start, won in ways)]
        if any(not any(start.pk in self._ahead for start, _won in ways) for ways in unmet):
            return Standing.PASSED
        fact_fails = planned.mark and is_taken(planned.mark, self._marks) == planned.unmarked
        return (
            Standing.LOCKED if unmet or fact_fails or planned.from_chapter > self._chapter else Standing.OPEN
        )

    def _is_jumped_over(self, leg: Leg) -> bool:
        """Whether a fork that was taken goes from before it to after it."""
        taken = (
            (start, self._by_id.get(start.planned.leads_to(won=start.stages[-1].won)))
            for start in self.legs
            if start.stages
        )
        return any(
            to and start.planned.position < leg.planned.position < to.planned.position for start, to in taken
        )

    def _is_passed(self, leg: Leg) -> bool:
        return (
            self._judge_conditions(leg) == Standing.PASSED
            if leg.is_conditional
            else self._is_jumped_over(leg)
        )

    def _judge(self) -> None:
        unplayed = [leg for leg in self.legs if not (leg.stages or leg.planned.skipped)]
        again = {leg.planned.pk for leg in self.legs if leg.stages and self._comes_round_again(leg)}
        # The missions whose result is still to come, which leaves out all of a branch that was not taken.
        self._ahead = again | {leg.planned.pk for leg in unplayed}
        while passed := self._ahead & {
            leg.planned.pk for leg in unplayed if not leg.planned.unlocked and self._is_passed(leg)
        }:
            self._ahead -= passed
        held_up = False
        for leg in self.legs:
            planned = leg.planned
            if leg.stages:
                leg.standing = Standing.OPEN if planned.pk in again else Standing.PLAYED
            elif planned.skipped:
                leg.standing = Standing.SKIPPED
            elif planned.unlocked:
                leg.standing = Standing.OPEN
            elif planned.pk not in self._ahead:
                leg.standing = Standing.PASSED
            elif leg.is_conditional:
                leg.standing = self._judge_conditions(leg)
            else:
                leg.standing = Standing.IN_LINE if held_up else Standing.OPEN
            waits_for_points = leg.standing == Standing.LOCKED and planned.from_chapter > self._chapter
            held_up = held_up or leg.standing == Standing.OPEN or waits_for_points

    @property
    def is_flat(self) -> bool:
        return not any(
            leg.planned.has_a_lock or leg.planned.leads_to(won=won) or leg.planned.ends_with(won=won)
            for leg in self.legs
            for won in (True, False)
        )

    @property
    def open(self) -> list[PlannedMission]:
        return (
            []
            if self.campaign.finished
            else [leg.planned for leg in self.legs if leg.standing == Standing.OPEN]
        )

    @property
    def announced(self) -> list[tuple[str, str]]:
        """Each open mission's name and teaser, for players. A flat campaign tells only of a teased one."""
        flat = self.is_flat
        teased = ((planned.mission.name, planned.mission.story.teaser) for planned in self.open)
        return [(name, teaser) for name, teaser in teased if teaser or not flat]

    @property
    def locked(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.standing == Standing.LOCKED]
