"""A PG's turn. Each step reads the battle afresh, since the dice of the one before have been thrown."""

from collections.abc import Iterator

import numpy as np

from battles.simulation.bots import garrisons
from battles.simulation.bots.abilities import in_its_turn
from battles.simulation.bots.aims import Aims, is_hurt, wounds_left
from battles.simulation.bots.errands import Errand, Errands
from battles.simulation.bots.flight import jump, take_to_the_skies
from battles.simulation.bots.groups import firing_limit, outrun
from battles.simulation.bots.running import may_run, run
from battles.simulation.facts import by_ammunition
from battles.simulation.indoors import free_doors
from battles.simulation.manoeuvres import best_spot
from battles.simulation.table import Table
from battles.simulation.terrain import AT_HAND, Inches, Spot
from engine.core.hooks import Query
from engine.core.values import modifiers
from engine.data.battle import Battle
from engine.data.commands import Attack, Charge, Consolidate, Evade, Move, Plain, Use
from engine.data.goals import GoalKind
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.charge import charge_numbers
from engine.procedures.movement import allowance
from engine.rules.actions import INTERACT, RELOAD, SHELTER
from engine.rules.classes import HEAL, MEDIC
from engine.rules.errands import BRING_TO_SAFETY, LEAVE
from engine.rules.escort import ESCORT, ESCORTING
from engine.rules.tactics import GRENADE, SMOKE

GRENADE_RANGE = 8

Commands = Iterator[Plain]


class CharacterTurn:
    def __init__(self, table: Table, errands: Errands, unit: Unit) -> None:
        self.table, self.errands, self.key = table, errands, unit.key
        self.aims = Aims(table, unit)
        self.errand: Errand | None = None
        self.anchor: Spot | None = None
        self._planned_for: Battle | None = None

    @property
    def unit(self) -> Unit:
        return self.table.battle.units[self.key]

    @property
    def engaged(self) -> list[str]:
        return self.table.battle.engaged_with(self.key)

    def commands(self) -> Commands:
        """The turn's commands, as far as the rules allow them."""
        steps = (
            self._plan,
            self._act,
            self._plan,
            self._evade,
            self._soar,
            self._use_buildings,
            self._move,
            self._act,
            self._depart,
        )
        attacks = (self._throw_grenade, self._shoot, self._charge, self._run, self._fight, self._end)
        return (command for step in (*steps, *attacks) for command in step() if self.table.allows(command))

    def _plan(self) -> Commands:
        if self._planned_for is self.table.battle:
            return iter(())
        self._planned_for = self.table.battle
        errands = self.errands.assign()
        self.errand = errands.get(self.key) or self._supply_run()
        walks = self.table.paths.walks(self.table.at[self.key])
        self.anchor = min(
            (e.spot for e in errands.values() if e.primary), key=walks.__getitem__, default=None
        )
        return iter(())

    def _supply_run(self) -> Errand | None:
        """To a patient, or to fresh ammunition."""
        table, unit = self.table, self.unit
        walks = table.paths.walks(table.at[self.key])
        spots = []
        if unit.class_ == MEDIC:
            spots = [table.at[friend.key] for friend in table.battle.friends(unit) if is_hurt(friend)]
        elif prey := self.aims.prey():
            loaded = self.aims.loaded()
            best = max(unit.weapons, key=lambda weapon: self.aims.gain(weapon, prey) * (1 + weapon.ranged))
            spots = table.survey.ammunition if best.ranged and best.reloaded and best not in loaded else []
        near = [spot for spot in spots if walks[spot] <= unit.front.stats.move * 2.5]
        return Errand(min(near, key=walks.__getitem__)) if near else None

    def _wary(self) -> bool:
        """Hurt, while a goal asks it to stay alive."""
        passive = (GoalKind.SURVIVE, GoalKind.LOSE_NOBODY)
        goals = [goal for goal in self.table.battle.goals if goal.open and goal.task.kind in passive]
        return bool(goals) and is_hurt(self.unit)

    def _arrived(self) -> bool:
        table, errand = self.table, self.errand
        if errand and errand.building:
            return table.address(self.key) == errand.building
        if errand and errand.rule == ESCORT:
            return table.terrain.touching(table.at[self.key], table.at[errand.target])
        return errand is not None and table.at_hand(self.key, errand.spot)

    def _act(self) -> Commands:
        """Before the move, and again after it for the classes that have an action to spare."""
        table, errand = self.table, self.errand
        if errand and errand.rule not in ("", LEAVE) and self._arrived() and not self.unit.has(ESCORTING):
            yield Use(errand.rule, self.key, errand.target)
        if self.unit.class_ == MEDIC:
            here = table.at[self.key]
            patients = [one for one in (self.unit, *table.battle.friends(self.unit)) if one.front.lost > 1]
            near = [one for one in patients if table.terrain.touching(here, table.at[one.key])]
            if near:
                yield Use(HEAL, self.key, min(near, key=wounds_left).key)
        if self._wary() and not errand and table.terrain.shelters[table.at[self.key]] and self._threats():
            yield Use(SHELTER, self.key)
        yield from in_its_turn(table, self.key)
        loaded, supplied = self.aims.loaded(), by_ammunition(table, self.key)
        for gun in sorted(self.unit.weapons, key=lambda weapon: -weapon.shots):
            # The one reload that needs no fresh ammunition is kept for an empty weapon.
            if gun.shots and (supplied or not (gun.reloaded or gun in loaded)):
                yield Use(RELOAD, self.key, weapon=gun.key)

    def _threats(self) -> list[Unit]:
        table = self.table
        return [
            foe
            for foe in table.battle.foes(self.unit)
            if table.sees(foe.key, self.key)
            and not table.battle.engaged_with(foe.key)
            and any(weapon.range >= table.gap(self.key, foe.key) for weapon in foe.weapons if weapon.ranged)
        ]

    def _evade(self) -> Commands:
        """A failure costs the turn, so it is for those who cannot fail, or cannot win the fight."""
        if len(self.engaged) != 1:
            return
        battle, aims = self.table.battle, self.aims
        foe = battle.units[self.engaged[0]]
        elsewhere = self.errand is not None and not self._arrived()
        leaving = self.errand is not None and self.errand.rule == LEAVE
        if modifiers(Query(battle, self.unit), Stat.EVADES_FREELY):
            if elsewhere or leaving or aims.best(foe, ranged=True) > aims.best(foe, ranged=False):
                yield Evade(self.key)
        elif aims.best(foe, ranged=False) * (1 if elsewhere or leaving else 2) < 0.15:
            yield Evade(self.key)

    def _scores(self) -> Inches:
        errand = self.errand
        if errand and errand.onward and self.unit.has(ESCORTING):
            errand = Errand(self.table.spot_of(errand.onward))
        elif errand and errand.building and (doors := free_doors(self.table, errand.building)).any():
            walks = self.table.paths.walks(self.table.at[self.key])
            errand = Errand(int(np.argmin(np.where(doors, walks, np.inf))))
        return self.aims.scores(errand, self.anchor, wary=self._wary())

    def _stride(self) -> float:
        """With a shot to take and no errand, it moves no further than its gun allows."""
        inches, limit = allowance(self.table.battle, self.unit), firing_limit(self.table, self.unit)
        if limit is None or (self.errand and not self._arrived()) or not any(self.aims.shots()):
            return inches
        return min(inches, limit)

    def _soar(self) -> Commands:
        return take_to_the_skies(self.table, self.key)

    def _use_buildings(self) -> Commands:
        """It goes in to search, to fight or to shoot from the walls, and otherwise comes out."""
        table, aims, errand = self.table, self.aims, self.errand
        if not table.survey.buildings:
            return
        prey = aims.prey()
        brawling = prey is not None and aims.would_brawl(prey)
        wanted = errand.building if errand else table.address(prey.key) if prey and brawling else 0
        if wanted:
            yield from garrisons.enter(table, self.unit, wanted)
        inside = table.address(self.key)
        shooting = not (errand or brawling)
        if shooting or (inside and inside == wanted):
            yield from garrisons.man_the_walls(table, self.key, aims.loaded())
        if inside and inside != wanted:
            fighting = not errand and garrisons.foes_in(table, self.unit, inside)
            if not (fighting or (shooting and garrisons.holds_the_walls(table, self.unit, aims.loaded()))):
                yield from garrisons.go_out(table, self.unit, self._scores())

    def _keeps_its_jump(self) -> bool:
        """For a charge that a walk would bring within reach, or because its gun limits its move."""
        table, unit, prey = self.table, self.unit, self.aims.prey()
        inches = allowance(table.battle, unit)
        if prey is None or self.errand or not self.aims.would_brawl(prey):
            return self._stride() < inches
        return table.gap(self.key, prey.key) <= inches + charge_numbers(table.battle, unit).longest

    def _move(self) -> Commands:
        table, unit = self.table, self.unit
        if table.address(self.key) or not table.allows(Move(self.key)):
            return
        here, climb, paths, scores = (
            table.at[self.key],
            Use(INTERACT, self.key),
            table.paths_of(unit),
            self._scores(),
        )
        flying = paths is table.network.by_air
        climbing = flying or (bool(table.terrain.beside[:, here].any()) and table.allows(climb))
        end = best_spot(table, unit, self._stride(), scores, climbing=climbing, daring=True)
        if (leap := jump(table, unit, scores, end)) and not self._keeps_its_jump():
            yield leap
            paths = table.network.by_air
        elif end != here:
            if table.terrain.heights[end] and not (flying or table.terrain.same_roof(here)[end]):
                yield climb
            table.heading[self.key] = end
            table.stops = table.passes(self.key, end)
            yield Move(self.key, tuple(table.stops))
        yield from outrun(table, self.unit, paths.walks(here).item(table.at[self.key]))

    def _depart(self) -> Commands:
        table, errand = self.table, self.errand
        if errand and errand.onward and table.at_hand(self.key, table.spot_of(errand.onward)):
            yield Use(BRING_TO_SAFETY, self.key, errand.onward)
        if errand and errand.rule == LEAVE and self._arrived():
            yield Use(LEAVE, self.key, errand.target)

    def _throw_grenade(self) -> Commands:
        """At a foe that one wound would kill."""
        table = self.table
        for foe in table.battle.foes(self.unit):
            frail = foe.front.stats.wounds - foe.front.lost <= 1
            if frail and table.gap(self.key, foe.key) <= GRENADE_RANGE and table.sees(self.key, foe.key):
                yield Use(GRENADE, self.key, foe.key)
                return

    def _shoot(self) -> Commands:
        shot = next(filter(self.table.allows, self.aims.shots()), None)
        at_a_building = (
            garrisons.bombardment(self.aims, self._worth(shot)) if self.table.survey.buildings else None
        )
        if best := at_a_building or shot:
            yield best

    def _worth(self, shot: Attack | None) -> float:
        if shot is None:
            return 0
        foe = self.table.battle.units[shot.target]
        return self.aims.gain(self.unit.weapon(shot.weapon), foe) * self.aims.ease(foe)

    def _charge(self) -> Commands:
        """A PG with an errand charges only a foe who stands on its place."""
        table, aims, errand = self.table, self.aims, self.errand
        if self.engaged or self._wary() or (errand and errand.rule in ("", LEAVE) and not errand.contested):
            return
        dry = not aims.loaded() and all(gun.reloaded for gun in self.unit.weapons if gun.ranged)
        gaps = {}
        for foe in table.battle.foes(self.unit):
            in_the_way = errand is None or table.at_hand(foe.key, errand.spot)
            keen = aims.would_brawl(foe) or dry
            near = table.gap(self.key, foe.key) <= self.unit.front.stats.move + 2
            if near and in_the_way and keen and table.allows(Charge(self.key, foe.key)):
                gaps[foe.key] = table.landing(self.key, foe.key)[1] / aims.want(foe)
        if gaps:
            target = min(gaps, key=gaps.__getitem__)
            if table.landing(self.key, target)[1] <= charge_numbers(table.battle, self.unit).longest:
                yield Charge(self.key, target)

    def _run(self) -> Commands:
        """It has neither shot nor charged. Only a fleet PG is allowed the charge that follows."""
        if may_run(self.table, self.unit):
            yield from run(self.table, self.unit, self._scores())
            yield from self._depart()
            yield from self._charge()

    def _fight(self) -> Commands:
        if blow := self.aims.blow():
            yield blow

    def _end(self) -> Commands:
        table, errand = self.table, self.errand
        if not self.engaged and table.allows(Use(SMOKE, self.key)) and len(self._threats()) > 1:
            yield Use(SMOKE, self.key)
        if errand and table.battle.marker(errand.target) and not self._arrived():
            step = table.paths.reachable(table.at[self.key], 1) & table.room_for(self.key)
            for spot in np.flatnonzero(step & table.terrain.around(errand.spot, AT_HAND))[:1]:
                table.heading[self.key] = int(spot)
                yield Consolidate(self.key, errand.target)


def ally_turn(table: Table, unit: Unit) -> Commands:
    """An ally waits to be escorted, and defends itself."""
    aims = Aims(table, unit)
    yield from in_its_turn(table, unit.key)
    if shot := next(filter(table.allows, aims.shots()), None):
        yield shot
    if (blow := aims.blow()) and table.allows(blow):
        yield blow
