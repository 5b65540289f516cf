"""Going in and out, manning the walls, and what the walls keep out."""

from collections.abc import Iterable

from engine.core.dispatch import pass_phase, phase_passed
from engine.core.hooks import BARRED, INCOMING, OFFERS, VALUE, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.steps import Asking
from engine.core.values import barred, modifiers
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Answer, Reply, Use
from engine.data.events import Kind, Open, event
from engine.data.prompts import Question, Topic
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.town import BUILDINGS, INDOORS, ON_THE_WALLS, address
from engine.modules.cover import gives
from engine.modules.unit_types import ON_FOOT, type_of

ENTER = rule("enter_building", "BUILD-3", Family.MODULE, module=BUILDINGS)
GO_OUT = rule("leave_building", "BUILD-3", Family.MODULE, module=BUILDINGS)
MAN_THE_WALLS = rule("man_the_walls", "BUILD-3", Family.MODULE, module=BUILDINGS)
STEP_BACK = rule("leave_the_walls", "BUILD-3", Family.MODULE, module=BUILDINGS)
FULL = rule("building_full", "BUILD-1", Family.OTHER, module=BUILDINGS)
WALLS_FULL = rule("walls_full", "BUILD-3", Family.OTHER, module=BUILDINGS)
ON_FOOT_ONLY = rule("on_foot_only", "BUILD-5", Family.OTHER, module=BUILDINGS)
ENTERED = event("building_entered", Open("unit label"))
MANNED = event("building_manned", Open("unit label"))
LEFT = event("building_left", Open("unit label"))


def no_room(battle: Battle, unit: Unit, number: int, post: str) -> Objection | None:
    building = town.building(battle, number)
    if address(unit) != number and len(town.occupants(battle, number)) >= building.capacity:
        return Objection(Code.BARRED, FULL)
    if post == ON_THE_WALLS and len(town.defenders(battle, number)) >= building.garrison:
        return Objection(Code.BARRED, WALLS_FULL)
    return None


def against_entering(battle: Battle, unit: Unit, number: int) -> Objection | None:
    if type_of(unit) not in ON_FOOT:
        return Objection(Code.BARRED, ON_FOOT_ONLY)
    return no_room(battle, unit, number, INDOORS)


def relocate(play: Play, key: str, number: int, post: str = INDOORS) -> None:
    was = address(play.unit(key))
    town.place(play, key, number, post)
    told = LEFT if not number else ENTERED if post == INDOORS else MANNED
    play.tell(told, key, label=str(number or was))


class _InItsMovement(Offer):
    """Each `limit` is spent once in a turn: the doors, or the walls."""

    limit: str

    def choices(self, battle: Battle, unit: Unit) -> Iterable[int]:
        raise NotImplementedError

    def objection(self, battle: Battle, unit: Unit, number: int) -> Objection | None:
        return None

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        if not battle.turn_of(unit) or battle.stack:
            return ()
        return (Use(held.rule, unit.key, choice=str(number)) for number in self.choices(battle, unit))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        assert battle.turn is not None
        if self.limit in battle.turn.spent:
            return Objection(Code.PHASE_PASSED)
        if battle.engaged_with(unit.key):
            return Objection(Code.ENGAGED)
        has_its_move = self.limit == ENTER and modifiers(Query(battle, unit), Stat.MOVES_LATE)
        late = None if has_its_move else phase_passed(battle.turn, Phase.MOVE)
        return late or barred(battle, unit, Activity.MOVE) or self.objection(battle, unit, int(use.choice))


def _spend(play: Play, limit: str) -> None:
    pass_phase(play, Phase.MOVE)
    play.spend_this_turn(limit)


def through_the_door(play: Play, key: str, number: int) -> None:
    _spend(play, ENTER)
    play.change_turn(moved=True)
    relocate(play, key, number)


class FindAWall(Asking, frozen=True, tag="buildings_find_a_wall"):
    """Asks whether a unit reaches an unmanned wall, if anybody mans the walls."""

    unit: str
    number: int

    def _possible(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play and bool(town.building(battle, self.number).left)

    def waits(self, battle: Battle) -> bool:
        return self._possible(battle) and bool(town.defenders(battle, self.number))

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.RULE, self.unit, (self.unit,), rule="building_free_wall")

    def answer(self, play: Play, reply: Reply) -> None:
        if reply == Answer(1):
            self.run(play)
        else:
            play.tell(Kind.CALLED_OFF, self.unit)

    def run(self, play: Play) -> None:
        if self._possible(play.battle):
            through_the_door(play, self.unit, self.number)


class Entering(_InItsMovement):
    limit = ENTER

    def choices(self, battle: Battle, unit: Unit) -> Iterable[int]:
        return () if address(unit) else (one.number for one in town.not_collapsed(battle))

    def objection(self, battle: Battle, unit: Unit, number: int) -> Objection | None:
        return against_entering(battle, unit, number)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        play.push(FindAWall(unit.key, int(use.choice)))


class GoingOut(_InItsMovement):
    limit = ENTER

    def choices(self, battle: Battle, unit: Unit) -> Iterable[int]:
        return (address(unit),) if address(unit) else ()

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        through_the_door(play, unit.key, 0)


class ChangingPost(_InItsMovement):
    limit = MAN_THE_WALLS

    def __init__(self, was: str, post: str) -> None:
        self.was, self.post = was, post

    def choices(self, battle: Battle, unit: Unit) -> Iterable[int]:
        return (address(unit),) if unit.has(self.was) else ()

    def objection(self, battle: Battle, unit: Unit, number: int) -> Objection | None:
        return no_room(battle, unit, number, self.post)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        _spend(play, self.limit)
        relocate(play, unit.key, address(unit), self.post)


def _walls_between(query: Query, held: Attached) -> int:
    return query.foe is None or address(query.foe) != held.amount


def _through_a_wall(query: Query, _held: Attached) -> int:
    """Two that the table has said are engaged do fight."""
    unit, foe = query.unit, query.foe
    if foe is None or address(foe) == address(unit):
        return False
    return foe.key not in query.battle.engaged_with(unit.key)


def _shot_from_outside(query: Query, held: Attached) -> int:
    return address(query.unit) != held.amount


OFFERS[ENTER] = Entering()
OFFERS[GO_OUT] = GoingOut()
OFFERS[MAN_THE_WALLS] = ChangingPost(INDOORS, ON_THE_WALLS)
OFFERS[STEP_BACK] = ChangingPost(ON_THE_WALLS, INDOORS)

BARRED.on(BUILDINGS, Activity.FIGHT, Activity.CONSOLIDATE)(_through_a_wall)
BARRED.on(INDOORS, Activity.SHOOT, Activity.BE_SHOT)(_walls_between)
for _post in (INDOORS, ON_THE_WALLS):
    BARRED.on(_post, Activity.CHARGE, Activity.BE_CHARGED)(_walls_between)
    BARRED.always(_post, Activity.CONSOLIDATE, Activity.RUN)
    VALUE.always(_post, Stat.IN_COVER)
for _cover in (Stat.SOFT_COVER, Stat.BODY_COVER):
    gives(INCOMING, ON_THE_WALLS, _cover, _shot_from_outside)
