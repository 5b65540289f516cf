"""Enemies in one building fight as the round starts."""

from itertools import combinations

from engine.behaviours.targets import best_weapon, melee_target
from engine.core.hooks import ROUND_OPENED, Family, rule
from engine.core.play import Play
from engine.core.steps import Asking, Step
from engine.data.battle import Battle
from engine.data.commands import Choose, Reply
from engine.data.events import Open, event
from engine.data.prompts import Pick, Strike, Topic
from engine.modules.buildings import town
from engine.modules.buildings.town import BUILDINGS
from engine.procedures.attack import declare, objection_to
from engine.procedures.engagement import engage, precedence

CLOSE_QUARTERS = rule("close_quarters", "BUILD-4", Family.OTHER, module=BUILDINGS)
_CONTESTED = event("building_contested", Open("units label"))


class Clash(Step, frozen=True, tag="buildings_clash"):
    number: int

    def run(self, play: Play) -> None:
        inside = sorted(town.occupants(play.battle, self.number), key=precedence, reverse=True)
        if len({unit.side for unit in inside}) < 2:
            return
        keys = tuple(unit.key for unit in inside)
        play.tell(_CONTESTED, units=keys, label=str(self.number))
        for key in keys:
            town.place(play, key, self.number)
        for one, other in combinations(inside, 2):
            if one.side != other.side:
                engage(play, one.key, other.key)
        play.push(*map(Fight, keys))


class Fight(Asking, frozen=True, tag="buildings_fight"):
    """One unit's attack inside a building. One that decides for itself is not asked whom it fights."""

    unit: str

    def _strikes(self, battle: Battle) -> dict[str, Strike]:
        unit = battle.units[self.unit]
        blade, foes = best_weapon(unit, ranged=False), battle.engaged_with(self.unit)
        if not (blade and foes):
            return {}
        if (battle.skirmish and not unit.character) or battle.decides_for_itself(unit.side):
            foes = [melee_target(battle, unit).key]
        strikes = (Strike(self.unit, foe, blade.key, reaction=CLOSE_QUARTERS) for foe in foes)
        return {strike.target: strike for strike in strikes if not objection_to(battle, strike)}

    def waits(self, battle: Battle) -> bool:
        return len(self._strikes(battle)) > 1

    def prompt(self, battle: Battle) -> Pick:
        foes = tuple(self._strikes(battle))
        return Pick(Topic.RULE, self.unit, (self.unit,), foes, rule="building_whom_to_fight")

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Choose):
            play.push(declare(play, self._strikes(play.battle)[reply.units[0]]))

    def run(self, play: Play) -> None:
        for strike in self._strikes(play.battle).values():
            play.push(declare(play, strike))


@ROUND_OPENED.on(BUILDINGS)
def _in_every_building(play: Play) -> None:
    play.push(*(Clash(building.number) for building in town.not_collapsed(play.battle)))
