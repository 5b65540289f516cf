"""Declaring a shot at a building. Like an attack, it spends nothing until its first throw is answered."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dispatch import pass_phase, phase_passed
from engine.core.hooks import OFFERS, Offer
from engine.core.play import Play
from engine.core.rolling import NerveTest, nerve_tests
from engine.core.steps import Declared
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Measure, Reply, Use
from engine.data.events import Kind, Open, event
from engine.data.prompts import Throw
from engine.data.refusals import Objection
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.shot_rolls import SHOOT, Shot, first_roll
from engine.modules.scenery import SHOT_AT_SCENERY
from engine.procedures.attack import against_shooting, spend_ammunition
from engine.procedures.numbers import all_modifiers
from engine.rules.weapon_abilities import HAZARDOUS, HazardTest

_AIMED_AT = event("building_aimed_at", Open("unit label"))


class AimAtBuilding(Declared, frozen=True, tag="buildings_aim"):
    shot: Shot
    overruled: bool = False

    def _possible(self, battle: Battle) -> bool:
        return self.shot.possible(battle) and (
            self.overruled or not against_shooting(self.shot.query(battle))
        )

    def _tests(self, battle: Battle) -> list[NerveTest]:
        spent = modifiers(self.shot.query(battle), Stat.AMMUNITION_USED)
        return nerve_tests([*spent, *all_modifiers(self.shot.to_hit(battle), self.shot.to_harm(battle))])

    def waits(self, battle: Battle) -> bool:
        return self._possible(battle) and not self._tests(battle)

    def run(self, play: Play) -> None:
        if self._possible(play.battle):
            play.push(*self._tests(play.battle), self)
        else:
            self.call_off(play)

    def call_off(self, play: Play) -> None:
        play.tell(Kind.CALLED_OFF, self.shot.unit)

    def prompt(self, battle: Battle) -> Throw:
        throw = first_roll(battle, self.shot).prompt(battle)
        return replace(throw, opening=True, takes_result=True, facts=self.shot.facts(battle))

    def measured(self, play: Play, measure: Measure) -> "AimAtBuilding":
        return replace(self, shot=replace(self.shot, answers=self.shot.answers | measure.facts))

    def answer(self, play: Play, reply: Reply) -> None:
        shot = self.shot
        first, query = first_roll(play.battle, shot), shot.query(play.battle)
        if any(held.rule == HAZARDOUS and not held.against for held in query.rules):
            play.push(*[HazardTest(shot.unit)] * shot.to_hit(play.battle).models)
        spend_ammunition(play, query)
        play.acted(shot.unit)
        pass_phase(play, Phase.CHARGE)
        SHOT_AT_SCENERY.fire(play, shot.unit, query)
        first.answer(play, reply)


def _shot(use: Use) -> Shot:
    return Shot(use.unit, use.weapon, int(use.choice))


class Shooting(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if battle.turn_of(unit) and not battle.stack:
            others = (one for one in town.not_collapsed(battle) if one.number != town.address(unit))
            for building in others:
                guns = (weapon.key for weapon in unit.weapons if weapon.ranged)
                yield from (Use(SHOOT, unit.key, weapon=gun, choice=str(building.number)) for gun in guns)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        assert battle.turn is not None
        return phase_passed(battle.turn, Phase.SHOOT) or against_shooting(_shot(use).query(battle))

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        play.tell(_AIMED_AT, unit.key, label=use.choice)
        play.push(AimAtBuilding(_shot(use), play.overruled))


OFFERS[SHOOT] = Shooting()
