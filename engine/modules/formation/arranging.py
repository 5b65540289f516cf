"""Telling the engine how a squad stands, and showing it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.hooks import Offer, Query
from engine.core.play import Play
from engine.core.shock import wounds_left
from engine.core.steps import top
from engine.data.attached import Attached
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat, Use
from engine.data.events import Open, event
from engine.data.prompts import Strike
from engine.data.unit import Model, Unit
from engine.modules.formation.leaders import LEADS
from engine.modules.formation.sharing import CONTACT, COVER, FAR, NEAREST, UNSEEN, Formation
from engine.procedures.attack import Aim
from engine.procedures.numbers import query_of
from engine.rules.terrain import HALF_HIDDEN_SAVE
from engine.views.units import sees

_MARKED = {
    (mark, on): event(f"formation.{mark}.{'on' if on else 'off'}", Open("unit amount"))
    for mark in (NEAREST, UNSEEN, FAR, COVER, CONTACT)
    for on in (True, False)
}


def _aimed_at(battle: Battle) -> Strike | None:
    step = top(battle)
    return (
        step.strike
        if isinstance(step, Aim) and len(battle.units[step.strike.target].living_models) > 1
        else None
    )


def _marks(battle: Battle, formation: Formation, strike: Strike) -> tuple[str, ...]:
    if not battle.units[strike.attacker].weapon(strike.weapon).ranged:
        return NEAREST, CONTACT
    # Where cover is no bonus to the save, it is the whole unit's.
    cover = () if HALF_HIDDEN_SAVE.in_use(battle) else (COVER,)
    return NEAREST, *formation.out_of_reach(battle), *cover


def _marked(models: Sequence[Model], index: int, mark: str, *, on: bool) -> tuple[Model, ...]:
    model = models[index]
    if mark == NEAREST:
        model = replace(model, rank=1 + max(other.rank for other in models) if on else 0)
    else:
        model = replace(model, marks=(*(m for m in model.marks if m != mark), *[mark] * on))
    return (*models[:index], model, *models[index + 1 :])


def _has(model: Model, mark: str) -> bool:
    return bool(model.rank) if mark == NEAREST else mark in model.marks


class Arranging(Offer):
    """Whoever attacks a squad turns a mark of one model on or off. Models marked nearest line up in turn."""

    for_anybody = True

    def __init__(self, formation: Formation) -> None:
        self.formation = formation

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if (strike := _aimed_at(battle)) and strike.attacker == unit.key:
            for mark in _marks(battle, self.formation, strike):
                for index in sorted(battle.units[strike.target].living_models):
                    yield Use(held.rule, unit.key, strike.target, choice=f"{mark}:{index + 1}")

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        mark, _, number = use.choice.partition(":")
        index = int(number) - 1
        on = not _has(play.unit(use.target).models[index], mark)

        def change(then: Play) -> None:
            then.change(use.target, models=_marked(then.unit(use.target).models, index, mark, on=on))

        play.also_in_the_past(change, use.target)
        play.tell(_MARKED[mark, on], use.target, amount=index + 1)


class ModelView(Data, frozen=True):
    """`wounds` and `save` are None while the unit is hidden."""

    number: int
    leads: bool
    marks: tuple[str, ...]
    reachable: bool
    wounds: int | None
    save: int | None


class FormationView(Data, frozen=True):
    """The squad that is being aimed at, nearest first, and the marks that matter to this attack."""

    unit: str
    marks: tuple[str, ...]
    models: tuple[ModelView, ...]


def view(formation: Formation, battle: Battle, seat: Seat) -> FormationView | None:
    if not (strike := _aimed_at(battle)):
        return None
    query, unit, marks = (
        query_of(battle, strike),
        battle.units[strike.target],
        _marks(battle, formation, strike),
    )
    reachable = formation.nearest_first(battle, unit, query.weapon)
    seen = sees(battle, seat, unit.key)

    def shown(index: int) -> ModelView:
        model = unit.models[index]
        return ModelView(
            number=index + 1,
            leads=LEADS in model.marks,
            marks=tuple(mark for mark in marks if _has(model, mark)),
            reachable=index in reachable,
            wounds=wounds_left(Query(battle, unit), model) if seen else None,
            save=formation.save(query, index).value if seen and sees(battle, seat, strike.attacker) else None,
        )

    order = [*reachable, *(index for index in sorted(unit.living_models) if index not in reachable)]
    return FormationView(unit.key, marks, tuple(map(shown, order)))
