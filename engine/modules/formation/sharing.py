"""Which models an attack reaches, in what order, and with what saves."""

from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.shock import wounds_left
from engine.core.steps import Asking, Step
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Answer, Reply
from engine.data.numbers import Number
from engine.data.prompts import Question, Strike, Topic
from engine.data.sheet import Weapon
from engine.data.unit import Unit
from engine.modules.formation.leaders import LEADS
from engine.procedures.allocation import ALLOCATION, Allocation, Exposed, Squad
from engine.procedures.numbers import query_of, save_need
from engine.rules.terrain import HALF_HIDDEN

NEAREST = "nearest"
UNSEEN = "unseen"
FAR = "far"
COVER = "cover"
CONTACT = "contact"


class Formation(Allocation):
    id: str

    def out_of_reach(self, battle: Battle) -> tuple[str, ...]:
        return (UNSEEN,)

    def apart(self, unit: Unit) -> list[int]:
        return [index for index, model in enumerate(unit.models) if LEADS in model.marks]

    def passes_on(self, unit: Unit, model: int) -> int:
        return 0

    def nearest_first(self, battle: Battle, unit: Unit, weapon: Weapon | None) -> list[int]:
        def distance(index: int) -> tuple[bool, bool, int]:
            model = unit.models[index]
            return melee and CONTACT not in model.marks, not model.rank, model.rank

        melee = weapon is not None and not weapon.ranged
        living = sorted(sorted(unit.living_models), key=distance)
        safe = set(self.out_of_reach(battle) if weapon and weapon.ranged else ())
        # Whoever shoots a unit can reach some of it, so marks that cover it all are out of date.
        return [index for index in living if safe.isdisjoint(unit.models[index].marks)] or living

    def queue(self, battle: Battle, unit: Unit, weapon: Weapon | None) -> list[int]:
        return sorted(self.nearest_first(battle, unit, weapon), key=lambda i: bool(self.passes_on(unit, i)))

    def save(self, query: Query, model: int) -> Number:
        assert query.foe is not None
        alone = replace(query.foe, models=(query.foe.models[model],))
        if COVER in alone.front.marks and not alone.has(HALF_HIDDEN):
            alone = replace(alone, rules=(*alone.rules, Attached(HALF_HIDDEN)))
        against = Query(query.battle, query.unit, query.weapon, alone)
        against.facts, against.reaction = query.facts, query.reaction
        return save_need(against, Query(query.battle, alone))

    def squad(self, query: Query, save: int) -> Squad | None:
        assert query.foe is not None
        unit, own = query.foe, Query(query.battle, query.foe)
        models = tuple(
            Exposed(wounds_left(own, unit.models[i]), self.save(query, i).value, self.passes_on(unit, i))
            for i in self.nearest_first(query.battle, unit, query.weapon)
        )
        return Squad(self.id, models) if any(m.save != save or m.passes_on for m in models) else None

    def sharing(self, strike: Strike, models: tuple[int, ...], savable: tuple[bool, ...]) -> Step:
        """The step that gives these wounds, in this order, to these models."""
        raise NotImplementedError

    def share(self, play: Play, strike: Strike, savable: int, unsavable: int) -> None:
        query = query_of(play.battle, strike)
        models = tuple(self.nearest_first(play.battle, play.unit(strike.target), query.weapon))
        squad = self.squad(query, self.save(query, models[0]).value)
        choice = OrderWounds(strike, models, savable, unsavable)
        play.push(choice if squad and savable and unsavable else choice.then(self, unsavable_first=True))


class OrderWounds(Asking, frozen=True, tag="order_wounds"):
    follows = True

    strike: Strike
    models: tuple[int, ...]
    savable: int
    unsavable: int

    def then(self, formation: Formation, *, unsavable_first: bool) -> Step:
        wounds = (*[False] * self.unsavable, *[True] * self.savable)
        return formation.sharing(self.strike, self.models, wounds if unsavable_first else wounds[::-1])

    def prompt(self, battle: Battle) -> Question:
        unit = self.strike.attacker
        return Question(
            Topic.RULE, unit, (unit,), target=self.strike.target, rule="formation.unsavable_first"
        )

    def answer(self, play: Play, reply: Reply) -> None:
        formation = ALLOCATION.in_use(play.battle)
        assert isinstance(formation, Formation)
        play.push(self.then(formation, unsavable_first=reply == Answer(1)))
