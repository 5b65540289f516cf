"""Sharing out the goals: each place that needs a PG gets the one who can be there first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import NamedTuple

import numpy as np

from battles.simulation.indoors import hiding_place
from battles.simulation.stakes import contest, loose_relic, on_points
from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.data.base import Side
from engine.data.goals import Goal, GoalKind
from engine.data.setup import Marker, MarkerKind
from engine.data.unit import Unit
from engine.modules.buildings.search import SEARCH
from engine.modules.open_missions.points import IN_ENEMY_ZONE
from engine.modules.open_missions.primaries import fought_over
from engine.modules.open_missions.relic import RELIC_BEARER, TAKE_RELIC
from engine.modules.unit_types import ON_FOOT, type_of
from engine.procedures.engagement import objectives
from engine.procedures.progress import places, progress
from engine.rules.actions import CARRY, CARRYING, INTERACT
from engine.rules.errands import DELIVER, LEAVE
from engine.rules.escort import ESCORT

_PASSIVE = (GoalKind.LEAVE, GoalKind.MASTER, GoalKind.LOSE_NOBODY)
# A search mostly fails, so it is worth more than one PG.
_SEARCHERS = 2


class Errand(NamedTuple):
    """Go to `spot` and use `rule` on `target` or, with no rule, stay there. An escort goes `onward`.

    A search is made in a `building`. A place that is `contested` is worth a charge at whoever stands there.
    """

    spot: Spot
    rule: str = ""
    target: str = ""
    onward: str = ""
    primary: bool = False
    building: int = 0
    contested: bool = False


@dataclass
class Load:
    """An object to carry. The engine knows only who has one, so the board keeps where they lie."""

    goal: str
    spot: Spot
    bearer: str = ""


class Errands:
    def __init__(self, table: Table) -> None:
        self.table = table
        goals = [goal for goal in table.battle.goals if goal.task.kind == GoalKind.CARRY]
        self.loads = [load for goal in goals for load in self._lay_out(goal)]

    def _lay_out(self, goal: Goal) -> Iterator[Load]:
        """On the other objectives, or else by the crates, or else where the squad starts."""
        battle, task = self.table.battle, goal.task
        others = [marker for marker in objectives(battle) if task.objective not in (0, marker.number)]
        sources = others or [marker for marker in battle.markers if marker.kind == MarkerKind.CRATE]
        spots = [self.table.spot_of(marker.key) for marker in sources] or [
            self.table.survey.homes[Side.SQUAD]
        ]
        return (Load(goal.key, spot) for spot in islice(cycle(self._by_distance(spots)), max(1, task.count)))

    def _by_distance(self, spots: list[Spot]) -> list[Spot]:
        return sorted(spots, key=self.table.paths.walks(self.table.survey.homes[Side.SQUAD]).__getitem__)

    def picked_up(self, key: str) -> None:
        lying = (load for load in self.loads if not load.bearer and self.table.at_hand(key, load.spot))
        if load := next(lying, None):
            load.bearer = key

    def delivered(self, key: str) -> None:
        self.loads = [load for load in self.loads if load.bearer != key]

    def drop_what_is_lost(self) -> None:
        for load in self.loads:
            bearer = self.table.battle.units.get(load.bearer)
            if bearer and not (bearer.in_play and bearer.has(CARRYING)):
                load.spot, load.bearer = self.table.at[bearer.key], ""

    def _nearest(self, markers: list[Marker], spot: Spot) -> list[Marker]:
        walks = self.table.paths.walks(spot)
        return sorted(markers, key=lambda marker: walks[self.table.spot_of(marker.key)])

    def _to_take(self, goal: Goal) -> list[Marker]:
        battle = self.table.battle
        crates = [marker for marker in battle.markers if marker.kind == MarkerKind.CRATE]
        markers = crates if goal.task.kind == GoalKind.OPEN else places(battle, goal.task)
        left = [m for m in markers if not (m.taken_by and battle.units[m.taken_by].side == Side.SQUAD)]
        now = progress(battle, goal, battle.rounds_over)
        return self._nearest(left, self.table.survey.homes[Side.SQUAD])[: now.need - now.have]

    def _taking(self, marker: Marker) -> Errand:
        spot = self.table.spot_of(marker.key)
        if number := hiding_place(self.table, marker.key):
            return Errand(spot, SEARCH, building=number)
        return Errand(spot, INTERACT, marker.key)

    def _for_the_contest(self) -> Iterator[Errand]:
        """The relic, or the nearest of the objectives that make a majority."""
        table = self.table
        if (relic := loose_relic(table)) is not None:
            yield Errand(relic, TAKE_RELIC, primary=True)
        if markers := fought_over(table.battle):
            for marker in self._nearest(markers, table.survey.homes[Side.SQUAD])[: len(markers) // 2 + 1]:
                yield Errand(table.spot_of(marker.key), target=marker.key, primary=True, contested=True)

    def _jobs(self, goal: Goal) -> Iterator[Errand]:
        table, task = self.table, goal.task
        match task.kind:
            case GoalKind.ACTIVATE | GoalKind.OPEN:
                jobs = [self._taking(marker) for marker in self._to_take(goal)]
                yield from jobs + [job for job in jobs if job.building] * (_SEARCHERS - 1)
            case GoalKind.HOLD:
                held = self._nearest(places(table.battle, task), table.survey.homes[Side.SQUAD])
                yield from (Errand(table.spot_of(m.key), target=m.key) for m in held[: task.count or None])
            case GoalKind.CARRY:
                lying = (load for load in self.loads if load.goal == goal.key and not load.bearer)
                yield from (Errand(load.spot, CARRY) for load in lying)
            case GoalKind.ESCORT:
                for ally in (table.battle.units[sheet.key] for sheet in table.survey.setup.allies):
                    havens = self._nearest(places(table.battle, task), table.at[ally.key])
                    if ally.in_play and havens:
                        yield Errand(table.at[ally.key], ESCORT, ally.key, havens[0].key)

    def _own(self, unit: Unit, goals: list[Goal]) -> Errand | None:
        """A bearer delivers. Everybody leaves, once the goals that matter as much are settled."""
        table, here = self.table, self.table.at[unit.key]
        if unit.has(RELIC_BEARER):
            return Errand(table.survey.homes[Side.SQUAD], primary=True)
        if unit.has(CARRYING):
            own = next((load.goal for load in self.loads if load.bearer == unit.key), "")
            for one in sorted(goals, key=lambda goal: goal.key != own):
                if one.task.kind == GoalKind.CARRY and (ends := places(table.battle, one.task)):
                    end = self._nearest(ends, here)[0].key
                    return Errand(table.spot_of(end), DELIVER, end, primary=one.primary)
        goal = next((goal for goal in goals if goal.task.kind == GoalKind.LEAVE), None)
        if goal is None or contest(table.battle):
            return None
        if any(g.primary >= goal.primary and g.task.kind not in _PASSIVE for g in goals):
            return None
        if goal.task.objective and (exits := places(table.battle, goal.task)):
            return Errand(table.spot_of(exits[0].key), LEAVE, exits[0].key, primary=goal.primary)
        edge = int(np.argmin(table.paths.walks(here) + ~table.survey.edge * 1e6))
        return Errand(edge, LEAVE, primary=goal.primary)

    def assign(self) -> dict[str, Errand]:
        """Gives each errand to a PG.

        While there is fighting to do, secondaries may take only half of the squad.
        """
        table = self.table
        goals = sorted(
            (goal for goal in table.battle.goals if goal.open),
            key=lambda goal: (not goal.primary, goal.task.deadline or 99),
        )
        party = [unit for unit in table.battle.party if unit.in_play]
        leaving = any(goal.task.kind == GoalKind.LEAVE for goal in goals)
        bound = (unit for unit in party if leaving or unit.has(CARRYING) or unit.has(RELIC_BEARER))
        errands = {unit.key: errand for unit in bound if (errand := self._own(unit, goals))}
        free = [unit for unit in party if unit.key not in errands]
        pressed = any(goal.primary for goal in goals) and bool(table.battle.foes(party[0]))
        jobs = (job._replace(primary=goal.primary) for goal in goals for job in self._jobs(goal))
        for job in chain(self._for_the_contest(), jobs):
            spare = job.primary or not pressed or len(free) > (len(party) + 1) // 2
            on_it = sum(job[:3] == other[:3] for other in errands.values())
            able = [unit for unit in free if type_of(unit) in ON_FOOT] if job.building else free
            if able and spare and on_it < (_SEARCHERS if job.building else 1):
                walks = table.paths.walks(job.spot)
                unit = min(able, key=lambda unit: self._turns(unit, job, walks.item(table.at[unit.key])))
                free.remove(unit)
                errands[unit.key] = job
        return errands | self._raid(free, len(party))

    def _raid(self, free: list[Unit], party: int) -> dict[str, Errand]:
        """Once the party outnumbers its foes, a PG with nothing else to do goes for the enemy's zone."""
        table = self.table
        if not (free and on_points(table.battle)) or party <= len(table.battle.forces(Side.ENEMY)):
            return {}
        if any(unit.in_play and unit.has(IN_ENEMY_ZONE) for unit in table.battle.party):
            return {}
        home = table.survey.homes[Side.ENEMY]
        return {
            min((unit.key for unit in free), key=lambda key: table.paths.walks(home)[table.at[key]]): Errand(
                home
            )
        }

    def _turns(self, unit: Unit, job: Errand, walk: float) -> float:
        if job.building and self.table.address(unit.key) == job.building:
            return -1
        return max(0, walk - 2) / unit.front.stats.move + 2 * bool(self.table.battle.engaged_with(unit.key))
