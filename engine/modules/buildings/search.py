"""Searching a building for an objective."""

from collections.abc import Iterator

from engine.core.hooks import OFFERS, Family, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.core.steps import Asking
from engine.data.battle import Battle
from engine.data.commands import Choose, Reply, Use
from engine.data.events import Kind, Open, event
from engine.data.prompts import Pick, Purpose, Throw, Topic
from engine.data.stats import Action
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.town import BUILDINGS, address
from engine.procedures.engagement import objectives
from engine.rules.action_base import Acting

SEARCH = rule("search_building", "BUILD-4", Family.ACTION, module=BUILDINGS)
FOUND_ON = 5
_SEARCHED = event("building_searched", Open("unit label"))


class Found(Asking, frozen=True, tag="buildings_found"):
    """A search has succeeded, and activates an objective. It asks which only if several are left."""

    follows = True

    unit: str

    def _untaken(self, battle: Battle) -> tuple[str, ...]:
        return tuple(marker.key for marker in objectives(battle) if not marker.taken_by)

    def _take(self, play: Play, keys: tuple[str, ...]) -> None:
        for marker in filter(None, map(play.battle.marker, keys)):
            play.change_marker(marker, taken_by=self.unit)
            play.tell(Kind.TOOK, self.unit, marker.key, rule=marker.kind.value)

    def waits(self, battle: Battle) -> bool:
        return len(self._untaken(battle)) > 1

    def prompt(self, battle: Battle) -> Pick:
        among = self._untaken(battle)
        return Pick(Topic.RULE, self.unit, (self.unit,), among, rule="building_which_objective")

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Choose):
            self._take(play, reply.units)

    def run(self, play: Play) -> None:
        self._take(play, self._untaken(play.battle))


class Search(Test, frozen=True, tag="buildings_search"):
    number: int

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, FOUND_ON, SEARCH)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if passed:
            town.change(play, self.number, searched=True)
            play.tell(_SEARCHED, self.unit, label=str(self.number))
            play.push(Found(self.unit))


class Searching(Acting):
    action = Action.INTERACT

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        # A skirmish's map has every objective in the open.
        if address(unit) and not (battle.skirmish or town.building(battle, address(unit)).searched):
            yield Use(SEARCH, unit.key)

    def carry_out(self, play: Play, use: Use) -> None:
        play.push(Search(use.unit, address(play.unit(use.unit))))


OFFERS[SEARCH] = Searching()
