"""What is worked out once for all the games of a scenario."""

import gc
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

import numpy as np
import shapely
from msgspec.structs import replace

from battles.simulation.layout import buildings_wanted, laid_out
from battles.simulation.paths import Network
from battles.simulation.premises import premises_of
from battles.simulation.records import Scenario
from battles.simulation.terrain import Mask, Spot, Spots, Terrain
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Role
from engine.data.dice import Dice
from engine.data.prompts import Strike
from engine.data.setup import MarkerKind, Setup
from engine.data.sheet import Sheet, Weapon
from engine.data.unit import Unit
from engine.modules.terrain_classes import TERRAIN_CLASSES
from engine.names import likeness
from engine.procedures.arrivals import unit_of
from engine.procedures.numbers import query_of, to_harm, to_hit
from missions.boards.data import Ammunition, Board, Crate, Enemy, Objective, Placed, Relic, Zone

_FROM_THE_ZONES = 4


def mean(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2


def chance(need: int) -> float:
    return (7 - need) / 6


def _fresh(unit: Unit, *weapons: Weapon) -> Unit:
    """Untouched by play, so that what is remembered does not depend on the game that asked first."""
    plain = tuple(
        replace(weapon, shots=0, rules=tuple(held for held in weapon.rules if not held.source))
        for weapon in weapons
    )
    sheet = Sheet(unit.profile, "", unit.models[0].stats, plain, unit.class_, unit.keywords)
    sheet = replace(sheet, abilities=tuple(held.ability for held in unit.abilities if held.ability))
    role = Role.CHARACTER if unit.character else Role.ENEMY if unit.side == Side.ENEMY else Role.ALLY
    return unit_of(sheet, role, sheet.key)


class Survey:
    def __init__(self, board: Board, network: Network, setup: Setup) -> None:
        self.setup, self.board, self.network, self.paths = setup, board, network, network.plain
        self.terrain = terrain = network.terrain
        self.buildings = premises_of(terrain, buildings_wanted(setup))
        # Where nobody and nothing stands in the open: on what is solid, and on the mission's buildings.
        solid = ~self.paths.ground & terrain.classed
        self.closed: Mask = np.any([solid, *(one.rooms for one in self.buildings.values())], axis=0)
        self.markers = {
            f"{kind.value}{n}": spot
            for kind, piece in ((MarkerKind.OBJECTIVE, Objective), (MarkerKind.CRATE, Crate))
            for n, spot in enumerate(self._spots(piece, ~self.closed), 1)
        }
        self.ammunition = self._spots(Ammunition, ~self.closed)
        centre = terrain.nearest(board.width / 2, board.depth / 2)
        self.relic = self.on_the_ground(next(iter(self._spots(Relic)), centre))
        self.in_zone = {Side.SQUAD: self._zone("party"), Side.ENEMY: self._zone("enemy")}
        self.zones = {side: self._on_foot_in(zone) for side, zone in self.in_zone.items()}
        self.homes = {side: self._middle(zone) for side, zone in self.zones.items()}
        x, y = terrain.xy.T
        self.edge: Mask = np.minimum.reduce([x - x.min(), y - y.min(), x.max() - x, y.max() - y]) < 1
        self.posts = self._posts()
        self._worths: dict[tuple[str, str, str], float] = {}

    def on_the_ground(self, spot: Spot) -> Spot:
        return self.terrain.nearest(*self.terrain.places[spot], self.paths.ground & ~self.closed)

    @cached_property
    def no_mans_land(self) -> Spots:
        """The open ground that is at least 4" from both zones or, if there is none, furthest from them."""
        zones = shapely.multipoints(self.terrain.xy[np.concatenate(list(self.zones.values()))])
        away = shapely.distance(zones, shapely.points(self.terrain.xy)) * (self.paths.ground & ~self.closed)
        return np.flatnonzero(away >= min(_FROM_THE_ZONES, away.max()))

    def _spots(self, kind: type[Placed], among: Mask | None = None) -> list[Spot]:
        """In the order of their numbers, of which the secret ones have the last."""
        pieces = sorted((p for p in self.board.pieces if isinstance(p, kind)), key=lambda p: p.secret)
        return [self.terrain.nearest(piece.x, piece.y, among) for piece in pieces]

    def _zone(self, side: str) -> Mask:
        inside = np.zeros(len(self.terrain.z), dtype=bool)
        for zone in self.board.pieces:
            if isinstance(zone, Zone) and zone.side == side:
                inside |= self.terrain.within(zone.points)
                inside[self.terrain.nearest(*zone.inner_point())] = True
        return inside

    def _middle(self, zone: Spots) -> Spot:
        x, y = self.terrain.xy[zone].mean(axis=0)
        return self.terrain.nearest(x, y, ~self.closed)

    def _on_foot_in(self, inside: Mask) -> Spots:
        on_the_ground = inside & self.paths.ground
        return np.flatnonzero(on_the_ground if on_the_ground.any() else inside)

    def _posts(self) -> dict[str, list[Spot]]:
        """Where each profile starts: at the pieces that name it, or else at those that name nobody."""
        labels = [piece.label for piece in self.board.pieces if isinstance(piece, Enemy)]
        names = {sheet.key: sheet.name for sheet in self.setup.profiles}
        posts: dict[str, list[Spot]] = {key: [] for key in names}
        spare = []
        for label, spot in zip(labels, self._spots(Enemy), strict=True):
            best = max((likeness(label, name) for name in names.values()), default=0)
            if not best:
                spare.append(spot)
            for key, name in names.items():
                if best and likeness(label, name) == best:
                    posts[key].append(spot)
        return {key: spots or spare for key, spots in posts.items()}

    def worth(self, unit: Unit, weapon: Weapon, foe: Unit) -> float:
        """Roughly the PF that one copy of a weapon takes off the foe. It only ranks the choices."""
        key = (unit.profile, weapon.key, foe.profile)
        if key not in self._worths:
            self._worths[key] = self._appraise(_fresh(unit, weapon), weapon.key, _fresh(foe))
        return self._worths[key]

    def _appraise(self, unit: Unit, weapon: str, foe: Unit) -> float:
        battle = Battle(self.setup.house_rules, {unit.key: unit, foe.key: foe}, round=1)
        query = query_of(battle, Strike(unit.key, foe.key, weapon))
        hit, harm = to_hit(query), to_harm(query)
        hits = mean(hit.attacks.value) * (chance(hit.need.value) if hit.need else 1)
        unsaved = hits * chance(harm.wound.value) * (1 - chance(harm.save.value))
        felt = 1 - chance(harm.ignore_wounds.value) if harm.ignore_wounds else 1
        return unsaved * min(mean(harm.damage.value) * felt, harm.wounds[0])


# Of one board only: all that is remembered of the largest takes 150 MB.
_surveys: dict[tuple[Board, bool], Callable[[Setup], Survey]] = {}


def survey_of(scenario: Scenario) -> Survey:
    """The cached survey of a scenario. Games that differ only in their goals share one."""
    setup = replace(scenario.setup, goals=())
    board = laid_out(setup, scenario.board).scenario.board
    classed = TERRAIN_CLASSES in setup.house_rules.modules
    if (surveyed := _surveys.get((board, classed))) is None:
        _surveys.clear()
        # A terrain and its memos refer to each other.
        gc.collect()
        network = Network(Terrain(board, classed=classed))
        surveyed = _surveys[board, classed] = lru_cache(8)(partial(Survey, board, network))
    return surveyed(setup)
