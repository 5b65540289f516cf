"""One simulated battle: the engine's state, and where the miniatures stand."""

from collections.abc import Container
from math import ceil
from random import Random

import numpy as np
import shapely
from msgspec.structs import replace

from battles.simulation import gaits
from battles.simulation.paths import Paths
from battles.simulation.records import Scenario
from battles.simulation.survey import survey_of
from battles.simulation.terrain import AT_HAND, CONTACT, Mask, Spot
from engine.core.dispatch import permitted
from engine.core.hooks import Query
from engine.core.steps import open_prompt
from engine.core.values import value
from engine.data.base import Side
from engine.data.commands import MASTER, Charge, Command, Plain
from engine.data.prompts import Initiative, Prompt, Throw
from engine.data.sheet import Weapon
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.driver import Driver
from engine.modules.buildings.town import address
from engine.modules.open_missions.contest import Contest, Primary
from engine.modules.open_missions.relic import RELIC_BEARER
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.open_movement.view import KEPT_DOWNSTAIRS
from engine.modules.unit_types import type_of
from engine.procedures.opportunity import watchers

# A marker that is placed by chance takes the loneliest of so many spots.
_SITES_TRIED = 5


class Table:
    """The state and the positions. The bots choose by `rng`, which is apart from the dice."""

    def __init__(self, scenario: Scenario, seed: str) -> None:
        self.survey = survey_of(scenario)
        self.terrain, self.paths, self.network = self.survey.terrain, self.survey.paths, self.survey.network
        dice, self.rng = Random(f"dice {seed}"), Random(f"whim {seed}")
        setup = replace(scenario.setup, stand_in=True)
        self.driver = Driver.start(setup, lambda sides: int(dice.random() * sides) + 1)
        self.battle = self.driver.battle
        self._prompt: Prompt | None = None
        self.at: dict[str, Spot] = {}
        self._markers = dict(self.survey.markers)
        # Where the move under way will end, and where each foe on the way would stop it.
        self.heading: dict[str, Spot] = {}
        self.stops: dict[str, Spot] = {}
        # The centre of each area card in play.
        self.areas: dict[str, Spot] = {}

    @property
    def prompt(self) -> Prompt | None:
        self._prompt = self._prompt or open_prompt(self.battle)
        return self._prompt

    def send(self, command: Command) -> None:
        self.driver.send(MASTER, (command,))
        self.battle, self._prompt = self.driver.battle, None

    def roll(self) -> None:
        prompt = self.prompt
        assert isinstance(prompt, Throw | Initiative)
        self.driver.roll(prompt)
        self.battle, self._prompt = self.driver.battle, None

    def allows(self, command: Plain) -> bool:
        return permitted(self.battle, command)

    def spot_of(self, key: str) -> Spot:
        """Where a unit or a marker stands."""
        if key in self.at:
            return self.at[key]
        if key not in self._markers:
            self._markers[key] = self._site_for(key)
        return self._markers[key]

    def _site_for(self, key: str) -> Spot:
        """Of the objectives that a module adds, a base is in its side's zone, and the rest lie between."""
        marker, survey = self.battle.marker(key), self.survey
        if marker and marker.number <= len(Side) and self.battle.record(Contest()).primary == Primary.BASES:
            return survey.homes[list(Side)[marker.number - 1]]
        sites = self.rng.choices(survey.no_mans_land.tolist(), k=_SITES_TRIED)
        others = self._markers.values()
        return int(
            max(sites, key=lambda site: min((self.terrain.gap(site, one) for one in others), default=0))
        )

    def address(self, key: str) -> int:
        """The number of the building that it is in, or 0."""
        return address(self.battle.units[key]) if self.survey.buildings else 0

    def paths_of(self, unit: Unit) -> Paths:
        return gaits.to_move(self.network, self.battle, unit)

    def charge_paths(self, key: str, target: str) -> Paths:
        return gaits.to_charge(self.network, self.battle, Charge(key, target))

    def gap(self, one: str, other: str) -> float:
        return self.terrain.gap(self.at[one], self.at[other])

    def at_hand(self, key: str, spot: Spot) -> bool:
        return self.terrain.touching(self.at[key], spot, AT_HAND) and not self.address(key)

    def sees(self, one: str, other: str) -> bool:
        return bool(self.terrain.seen_from(self.at[one])[self.at[other]])

    def half_hidden(self, key: str, shooter: str) -> bool:
        """A building's walls give cover of their own, and nothing gives any in the air."""
        hidden = bool(self.terrain.hidden_from(self.at[shooter])[self.at[key]])
        return hidden and not (self.address(key) or gaits.in_the_air(self.battle, self.battle.units[key]))

    def may_climb(self, unit: Unit) -> bool:
        kept_down = OPEN_MOVEMENT in self.battle.house_rules.modules and type_of(unit) in KEPT_DOWNSTAIRS
        return not (kept_down or unit.has(RELIC_BEARER) or gaits.in_the_air(self.battle, unit))

    def range_of(self, unit: Unit, weapon: Weapon) -> int:
        return value(Query(self.battle, unit, weapon), Stat.RANGE).value

    def nearest_foes(self, unit: Unit) -> list[Unit]:
        gap, at = self.terrain.gap, self.at
        return sorted(self.battle.foes(unit), key=lambda foe: gap(at[unit.key], at[foe.key]))

    def vacant(self, key: str) -> Mask:
        """The spots on which no other unit stands."""
        vacant, units = self.terrain.everywhere.copy(), self.battle.units
        for other, spot in self.at.items():
            if other != key and units[other].in_play:
                vacant[spot] = False
        return vacant

    def room_for(self, key: str) -> Mask:
        """The vacant spots on its own side of the walls."""
        number = self.address(key)
        return self.vacant(key) & (self.survey.buildings[number].rooms if number else ~self.survey.closed)

    def put_near(self, key: str, spot: Spot) -> None:
        """Puts a unit on the nearest vacant spot in the open, at the same height if there is one."""
        terrain = self.terrain
        taken = ~self.vacant(key) | self.survey.closed
        away = terrain.distances(spot) + (terrain.z != terrain.z[spot]) * 5 + taken * 1e6
        self.at[key] = int(np.argmin(away))

    def passes(
        self, key: str, end: Spot, among: Container[str] | None = None, paths: Paths | None = None
    ) -> dict[str, Spot]:
        """The watching foes whose engagement range the walk enters, in order, each with where it does."""
        terrain, start, unit = self.terrain, self.at[key], self.battle.units[key]
        paths = paths or self.paths_of(unit)
        # No point of the walk is further from its two ends, taken together, than the walk is long.
        longest = paths.walks(start)[end] + 2 * CONTACT
        foes = [foe.key for foe in self.battle.foes(unit) if among is None or foe.key in among]
        close = [foe for foe in foes if terrain.detour(start, self.at[foe], end) <= longest]
        near = [foe for foe in watchers(self.battle, unit) if foe in close] if close else []
        if not near or start == end:
            return {}
        line = shapely.LineString([terrain.places[spot] for spot in paths.route(start, end)])
        points = shapely.points(terrain.xy[[self.at[foe] for foe in near]])
        met = []
        for n in np.flatnonzero(shapely.dwithin(line, points, CONTACT)):
            foe, along = near[n], line.project(np.asarray(points)[n])
            if along > 0:
                there = line.interpolate(along)
                spot = terrain.nearest(there.x, there.y, terrain.around(self.at[foe]) & self.room_for(key))
                level = min(terrain.heights[start], terrain.heights[end]) >= terrain.heights[self.at[foe]]
                if level and not terrain.rough_between(spot, self.at[foe]):
                    met.append((along, foe, spot))
        return {foe: spot for _, foe, spot in sorted(met)}

    def landing(self, key: str, target: str) -> tuple[Spot, int]:
        """Where a charge would end, clear of rubble if it can be, and the inches that it needs."""
        terrain, start, goal = self.terrain, self.at[key], self.at[target]
        paths = self.charge_paths(key, target)
        walks = paths.walks(start)
        onto_a_roof = paths is self.network.by_air and self.may_climb(self.battle.units[key])
        footing = paths.footing(start, climbing=onto_a_roof)
        spots = (terrain.around(goal) & self.room_for(key) & footing).nonzero()[0]
        if not len(spots):
            return start, ceil(walks.max()) + 99
        ranked = spots[walks[spots].argsort(kind="stable")].tolist()
        spot = next((spot for spot in ranked if not terrain.rough_between(spot, goal)), ranked[0])
        return spot, max(1, ceil(walks[spot] - 0.01))
