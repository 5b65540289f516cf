"""Whom a PG would rather attack, with what, and from where."""

from collections.abc import Iterator

import numpy as np

from battles.simulation.bots.errands import Errand
from battles.simulation.gaits import in_the_air
from battles.simulation.manoeuvres import approach, cover_from
from battles.simulation.sight import has_a_line
from battles.simulation.stakes import on_points
from battles.simulation.table import Table
from battles.simulation.terrain import AT_HAND, Inches, Spot
from engine.core.hooks import Query
from engine.core.values import shots_left
from engine.data.commands import Attack
from engine.data.goals import GoalKind
from engine.data.prompts import Strike
from engine.data.sheet import Weapon
from engine.data.unit import Unit
from engine.modules.buildings.town import ON_THE_WALLS
from engine.modules.open_missions.points import leader
from engine.modules.open_missions.relic import bearer
from engine.modules.open_movement.flight import SKYBORNE, out_of_reach
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.terrain_classes import SOFT_COVER
from engine.planning import is_quarry
from engine.procedures.attack import objection_to
from engine.procedures.charge_range import barred_from
from engine.rules.weapon_abilities import HEAVY

_WATCHED = 5
# How far the others stray from a PG who is on the way to the primary.
_LEASH = 6


def wounds_left(unit: Unit) -> int:
    """A foe's wounds by its sheet, which is near enough for choosing."""
    return sum([max(1, model.stats.wounds - model.lost) for model in unit.models if not model.dead])


def is_hurt(unit: Unit) -> bool:
    return unit.front.lost * 2 >= unit.front.stats.wounds


class Aims:
    def __init__(self, table: Table, unit: Unit) -> None:
        self.table, self.unit = table, unit
        battle = table.battle
        self._hunted = {
            profile.key: 3 if goal.primary else 1.5
            for goal in sorted(battle.goals, key=lambda goal: goal.primary)
            if goal.open and goal.task.kind == GoalKind.KILL
            for profile in battle.profiles
            if is_quarry(goal.task, profile)
        }
        prizes = ((leader(battle, unit.side.other), 1.5), (bearer(battle), 3)) if on_points(battle) else ()
        self._prizes = {one.key: worth for one, worth in prizes if one}

    def want(self, foe: Unit) -> float:
        """1, or more for a foe that a goal or a game point wants dead, and 3 if the primary does."""
        return max(self._hunted.get(foe.profile, 1), self._prizes.get(foe.key, 1))

    def gain(self, weapon: Weapon, foe: Unit) -> float:
        """The share of the foe that an attack would take, and more if a goal wants it dead."""
        share = self.table.survey.worth(self.unit, weapon, foe) / (wounds_left(foe) + 2)
        return min(share, 1) * self.want(foe)

    def best(self, foe: Unit, *, ranged: bool) -> float:
        return max((self.gain(w, foe) for w in self.unit.weapons if w.ranged == ranged), default=0)

    def _beyond_its_charge(self, foe: Unit) -> bool:
        """Because one of the two is in the air."""
        battle = self.table.battle
        if OPEN_MOVEMENT not in battle.house_rules.modules:
            return False
        unit = battle.units[self.unit.key]
        aloft = in_the_air(battle, foe) or in_the_air(battle, unit) or unit.has(SKYBORNE)
        return aloft and barred_from(battle, unit, foe) is not None

    def would_brawl(self, foe: Unit) -> bool:
        better = self.best(foe, ranged=False) > 1.3 * self.best(foe, ranged=True)
        return better and not self._beyond_its_charge(foe)

    def ease(self, foe: Unit) -> float:
        """Roughly what is left of a shot's worth, after the foe's cover or its flight."""
        table, key = self.table, self.unit.key
        ease = 0.8 if table.half_hidden(foe.key, key) else 1
        if foe.has(ON_THE_WALLS) or foe.has(SOFT_COVER):
            ease *= 0.4
        flight = OPEN_MOVEMENT in table.battle.house_rules.modules
        return ease * 0.3 if flight and out_of_reach(table.battle, table.battle.units[key], foe) else ease

    def loaded(self) -> list[Weapon]:
        battle, unit = self.table.battle, self.table.battle.units[self.unit.key]
        guns = (weapon for weapon in unit.weapons if weapon.ranged)
        return [gun for gun in guns if not gun.shots or shots_left(Query(battle, unit, gun)) != 0]

    def can_shoot(self, gun: Weapon, foe: Unit) -> bool:
        table, key = self.table, self.unit.key
        return has_a_line(table, key, foe.key) and table.gap(key, foe.key) <= table.range_of(self.unit, gun)

    def shots(self) -> Iterator[Attack]:
        """Its possible shots, the best first.

        It shoots into a friend's melee only at a foe that the primary wants dead.
        """
        table, key = self.table, self.unit.key
        ranked, loaded = [], self.loaded()
        for foe in table.battle.foes(self.unit):
            risky = any(other != key for other in table.battle.engaged_with(foe.key))
            if table.sees(key, foe.key) and (not risky or self.want(foe) > 2):
                ease = self.ease(foe) * (0.5 if risky else 1)
                urgency = 1 + 4 / (4 + table.gap(key, foe.key))
                ranked += [(self.gain(gun, foe) * ease * urgency, gun, foe) for gun in loaded]
        ranked.sort(key=lambda shot: -shot[0])
        return (Attack(key, gun.key, foe.key) for _, gun, foe in ranked if self.can_shoot(gun, foe))

    def blow(self) -> Attack | None:
        battle = self.table.battle
        foes = [battle.units[key] for key in battle.engaged_with(self.unit.key)]
        pairs = [(weapon, foe) for foe in foes for weapon in self.unit.weapons if not weapon.ranged]
        pairs = [
            (w, foe) for w, foe in pairs if not objection_to(battle, Strike(self.unit.key, foe.key, w.key))
        ]
        if not pairs:
            return None
        weapon, foe = max(pairs, key=lambda pair: self.gain(*pair))
        return Attack(self.unit.key, weapon.key, foe.key)

    def prey(self) -> Unit | None:
        """The foe to close with: the nearest, counting one that a goal wants as nearer than it is.

        One that it could neither shoot nor charge comes last.
        """

        def remoteness(foe: Unit) -> tuple[bool, float]:
            hopeless = self._beyond_its_charge(foe) and not self.loaded()
            return hopeless, self.table.gap(self.unit.key, foe.key) / self.want(foe)

        return min(self.table.battle.foes(self.unit), key=remoteness, default=None)

    def _firing(self, foes: list[Unit]) -> Inches:
        """What the best shot from each spot is worth, with 1 for the best that there could be."""
        table, here = self.table, self.table.at[self.unit.key]
        gains = np.zeros(len(table.terrain.z))
        free = [foe for foe in foes if not table.battle.engaged_with(foe.key)]
        for gun in self.loaded():
            reach, own = table.range_of(self.unit, gun), np.zeros(len(gains))
            for gain, spot in sorted((self.gain(gun, foe), table.at[foe.key]) for foe in free):
                own[table.terrain.view_of(spot, reach)] = gain
            own[here] *= 1.3 if any(held.rule == HEAVY for held in gun.rules) else 1
            gains = np.maximum(gains, own)
        gains[table.terrain.high] *= 1.3
        return gains / max(float(gains.max()), 1e-9)

    def scores(self, errand: Errand | None, anchor: Spot | None, *, wary: bool) -> Inches:
        """How good it would be to end the move on each spot."""
        table = self.table
        foes, prey = table.nearest_foes(self.unit)[:_WATCHED], self.prey()
        scores = np.zeros(len(table.terrain.z))
        for foe in foes:
            scores += cover_from(table, foe) * ((6 if wary else 2) / len(foes))
        if errand:
            arrived = table.terrain.around(errand.spot, AT_HAND)
            return np.asarray(scores + self._firing(foes) + approach(table, errand.spot) * 2 + arrived * 10)
        if anchor is not None:
            scores -= np.maximum(table.paths.walks(anchor) - _LEASH, 0) * 0.4
        if prey is None:
            return scores
        if self.would_brawl(prey) and not wary:
            return scores + approach(table, table.at[prey.key]) * 2
        firing = self._firing(foes if prey in foes else [*foes, prey])
        crowded = np.maximum(8 - table.terrain.distances(table.at[foes[0].key]), 0)
        advance = 0 if wary else approach(table, table.at[prey.key]) * (firing == 0) * 0.7
        return np.asarray(scores + firing * (3 if wary else 8) - crowded * 0.4 + advance)
