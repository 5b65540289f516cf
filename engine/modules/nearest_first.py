"""Wounds fall on the nearest model until it dies."""

from itertools import takewhile

from msgspec.structs import replace

from engine.core.modules import Bearer, Trait, module
from engine.core.play import Play
from engine.core.steps import Step
from engine.data.battle import Battle
from engine.data.events import Open, event
from engine.data.prompts import Strike
from engine.modules.formation import plug_in
from engine.modules.formation.chances import falling_on
from engine.modules.formation.leaders import SQUAD_TRAITS
from engine.modules.formation.sharing import FAR, UNSEEN, Formation
from engine.procedures.allocation import Blows, Chances, Squad
from engine.procedures.attack_rolls import RollSaves
from engine.procedures.numbers import query_of

BEYOND_RANGE = Trait("casualties_beyond_range", Bearer.HOUSE_RULES, (0, 1), 0)
NEAREST_FIRST = module("nearest_first", "NEAR-1", BEYOND_RANGE, *SQUAD_TRAITS)
_SURPLUS = event("formation.surplus", Open("unit amount"))


class ToTheNearest(Step, frozen=True, tag="to_the_nearest"):
    """Gives wounds to the nearest model. `savable` has an entry for each wound still to give."""

    strike: Strike
    models: tuple[int, ...]
    savable: tuple[bool, ...]

    def run(self, play: Play) -> None:
        target = play.unit(self.strike.target)
        if not (self.savable and target.in_play):
            return
        if not (models := tuple(index for index in self.models if not target.models[index].dead)):
            play.tell(_SURPLUS, target.key, amount=len(self.savable))
            return
        query, savable = query_of(play.battle, self.strike), self.savable[0]
        count = len(list(takewhile(lambda other: other == savable, self.savable)))
        if savable and len({_FORMATION.save(query, index).value for index in models}) > 1:
            count, models = 1, models[:1]
        saves = RollSaves(self.strike, count if savable else 0, 0 if savable else count, models)
        play.push(saves, replace(self, savable=self.savable[count:]))


class NearestFirst(Formation):
    id = NEAREST_FIRST

    def out_of_reach(self, battle: Battle) -> tuple[str, ...]:
        return (UNSEEN,) if BEYOND_RANGE.read(battle.house_rules.settings) else (UNSEEN, FAR)

    def sharing(self, strike: Strike, models: tuple[int, ...], savable: tuple[bool, ...]) -> Step:
        return ToTheNearest(strike, models, savable)

    def chances(self, squad: Squad, blows: Blows) -> Chances:
        return falling_on(squad.models, blows)


_FORMATION = NearestFirst()
plug_in(_FORMATION)
