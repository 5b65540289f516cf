"""Wounds are dealt round a squad like cards, and a character may pass its own on."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from msgspec.structs import replace

from engine.core.hooks import Family, rule
from engine.core.modules import module
from engine.core.play import Play
from engine.core.rolling import Test
from engine.core.steps import Step
from engine.data.battle import Battle
from engine.data.prompts import Purpose, Strike, Throw
from engine.data.unit import Unit
from engine.modules.formation import plug_in
from engine.modules.formation.chances import after_a_wound, falling_on, summed
from engine.modules.formation.leaders import LEADER, LEADS, SQUAD_TRAITS
from engine.modules.formation.sharing import Formation
from engine.procedures.allocation import Blows, Chances, Squad
from engine.procedures.attack_rolls import RollSaves
from engine.procedures.numbers import query_of

SPREAD = module("spread", "SPREAD-1", *SQUAD_TRAITS)
PASS_ON = rule("pass_on", "SPREAD-3", Family.OTHER, module=SPREAD)

# Each wound that has been dealt: to which model, and whether it can be saved.
Dealt = tuple[tuple[int, bool], ...]


class Dealing(Step, frozen=True, tag="dealing"):
    """Deals wounds round a squad.

    `savable` has an entry for each wound still to deal, and `lap` the models still to get one.
    """

    strike: Strike
    models: tuple[int, ...]
    savable: tuple[bool, ...]
    lap: tuple[int, ...] = ()
    dealt: Dealt = ()

    def _group_saves(self, battle: Battle, troops: list[int]) -> Iterator[RollSaves]:
        query = query_of(battle, self.strike)
        needs = {index: _FORMATION.save(query, index).value for index in troops}
        for need in dict.fromkeys(needs.values()):
            group = tuple(index for index in troops if needs[index] == need)
            if wounds := [savable for index, savable in self.dealt if index in group]:
                yield RollSaves(self.strike, sum(wounds), len(wounds) - sum(wounds), group)

    def run(self, play: Play) -> None:
        unit = play.unit(self.strike.target)
        living = [index for index in self.models if unit.in_play and not unit.models[index].dead]
        troops = [index for index in living if not _FORMATION.passes_on(unit, index)]
        if not (self.savable and living):
            play.push(*self._group_saves(play.battle, troops))
            return
        model, *lap = [index for index in self.lap if index in living] or living
        savable, rest = self.savable[0], replace(self, savable=self.savable[1:], lap=tuple(lap))
        if model in troops:
            play.push(rest.giving(model, savable=savable))
        elif troops:
            play.push(PassOn(unit.key, rest, model, troops[0], savable))
        else:
            play.push(rest.alone(model, savable=savable), rest)

    def giving(self, model: int, *, savable: bool) -> "Dealing":
        return replace(self, dealt=(*self.dealt, (model, savable)))

    def alone(self, model: int, *, savable: bool) -> RollSaves:
        return RollSaves(self.strike, int(savable), int(not savable), (model,))


class PassOn(Test, frozen=True, tag="pass_on"):
    follows = True

    rest: Dealing
    character: int
    nearest: int
    savable: bool

    def prompt(self, battle: Battle) -> Throw:
        need = _FORMATION.passes_on(battle.units[self.unit], self.character)
        return replace(
            self.one_die(Purpose.TEST, need, PASS_ON), seats=(self.unit, self.rest.strike.attacker)
        )

    def conclude(self, play: Play, *, passed: bool) -> None:
        if passed:
            play.push(self.rest.giving(self.nearest, savable=self.savable))
        else:
            play.push(self.rest.alone(self.character, savable=self.savable), self.rest)


def _deals(squad: Squad, blows: Blows) -> dict[tuple[int, int, Dealt], Fraction]:
    """The chance of each way that the dealing can go: the next model, the character's PF lost, the wounds."""
    models = squad.models
    nearest = next((index for index, model in enumerate(models) if not model.passes_on), None)
    deals: dict[tuple[int, int, Dealt], Fraction] = {(0, 0, ()): Fraction(1)}
    for savable in (*[False] * blows.unsavable, *[True] * blows.savable):
        before, deals = deals, defaultdict(Fraction)
        for (at, lost, dealt), chance in before.items():
            index = (at + (models[at].passes_on > 0 and lost >= models[at].wounds)) % len(models)
            model, after = models[index], (index + 1) % len(models)
            passes = Fraction(7 - model.passes_on, 6) if model.passes_on else Fraction(1)
            if nearest is None:
                passes = Fraction(0)
            else:
                wound = (models[nearest if model.passes_on else index].save, savable)
                deals[after, lost, tuple(sorted((*dealt, wound)))] += chance * passes
            if passes < 1:
                for now, likelihood in after_a_wound(
                    {lost: 1 - passes}, [model], blows, savable=savable
                ).items():
                    deals[after, now, dealt] += chance * likelihood
    return deals


class Spread(Formation):
    id = SPREAD

    def passes_on(self, unit: Unit, model: int) -> int:
        if LEADS not in unit.models[model].marks:
            return 0
        return 2 if LEADER.read(unit.traits) == "independent" else 4

    def sharing(self, strike: Strike, models: tuple[int, ...], savable: tuple[bool, ...]) -> Step:
        return Dealing(strike, models, savable)

    def chances(self, squad: Squad, blows: Blows) -> Chances:
        troops = [model for model in squad.models if not model.passes_on]

        def of_group(save: int, dealt: Dealt) -> Chances:
            share = replace(blows, savable=dealt.count((save, True)), unsavable=dealt.count((save, False)))
            return falling_on(tuple(model for model in troops if model.save == save), share)

        total: dict[int, Fraction] = defaultdict(Fraction)
        for (_next, lost, dealt), chance in _deals(squad, blows).items():
            groups = (of_group(save, dealt) for save in {model.save for model in troops})
            start: Chances = {lost: chance}
            for amount, likelihood in reduce(summed, groups, start).items():
                total[amount] += likelihood
        return total


_FORMATION = Spread()
plug_in(_FORMATION)
