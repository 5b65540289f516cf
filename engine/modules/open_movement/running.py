"""Running in place of shooting."""

from collections.abc import Iterator

from engine.core.dispatch import pass_phase, phase_passed
from engine.core.hooks import BARRED, OFFERS, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.values import barred
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.events import Open, event
from engine.data.numbers import Modifier, Number, number
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity
from engine.data.unit import Unit
from engine.modules.flying import flies
from engine.modules.open_movement.dangerous_ground import DANGEROUS_GROUND, cross_dangerous_ground
from engine.modules.open_movement.traits import AGILITY, FLEET, OPEN_MOVEMENT
from engine.modules.open_shared import for_this_turn, open_turn
from engine.modules.unit_types import UnitType, type_of
from engine.procedures.attack import EVASION
from engine.procedures.opportunity import Passing, watchers

RUN = rule("run", "MOVE-1", Family.MODULE, module=OPEN_MOVEMENT)
RAN = rule("ran", "MOVE-1", Family.CONDITION, module=OPEN_MOVEMENT)
STRIDE = rule("stride", "MOVE-1", Family.OTHER, module=OPEN_MOVEMENT)

HAS_RUN = event("move_ran", Open("unit"))
LONGEST_RUN = 6
TURBO = {UnitType.BIKE: 12, UnitType.JETBIKE: 18}
ON_THE_WING = 12
_MONSTERS = (UnitType.MONSTER, UnitType.FLYING_MONSTER, UnitType.COLOSSAL)


def run_length(battle: Battle, unit: Unit) -> Number:
    kind = type_of(unit)
    if fixed := ON_THE_WING if flies(battle, unit) else TURBO.get(kind):
        return number(fixed)
    stride = [Modifier(STRIDE, 2)] if kind in _MONSTERS else []
    return number(AGILITY.read(unit.traits), stride, high=LONGEST_RUN)


class RunningPast(Passing, frozen=True, tag="move_running_past"):
    def arrive(self, play: Play) -> None:
        """Ends the move with no event of its own, since the run has had one."""


class Run(Offer):
    """A run takes one tap. What lay on its path is said afterwards: an enemy, or dangerous ground."""

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        turn = open_turn(battle, unit)
        if turn is None or type_of(unit) == UnitType.AIRCRAFT:
            return
        if RUN not in turn.spent:
            yield Use(RUN, unit.key)
        elif turn.phase == Phase.CHARGE and not flies(battle, unit):
            if DANGEROUS_GROUND not in turn.spent:
                yield Use(RUN, unit.key, choice=DANGEROUS_GROUND)
            if not battle.engaged_with(unit.key):
                yield from (Use(RUN, unit.key, foe) for foe in watchers(battle, unit))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        if use.target or use.choice or battle.turn is None:
            return None
        if battle.engaged_with(unit.key):
            return Objection(Code.ENGAGED)
        if battle.turn.evaded:
            return Objection(Code.BARRED, EVASION)
        late = phase_passed(battle.turn, Phase.SHOOT)
        return late or barred(battle, unit, Activity.MOVE) or barred(battle, unit, Activity.RUN)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        if use.target:
            play.push(RunningPast(unit.key, (use.target,)))
        elif use.choice:
            play.spend_this_turn(DANGEROUS_GROUND)
            cross_dangerous_ground(play, unit.key)
        else:
            pass_phase(play, Phase.CHARGE)
            play.change_turn(moved=True)
            play.spend_this_turn(RUN)
            for_this_turn(play, unit.key, RAN)
            play.tell(HAS_RUN, unit.key)


OFFERS[RUN] = Run()


@BARRED.on(RAN, Activity.CHARGE)
def _unless_fleet(query: Query, _held: Attached) -> int:
    return not FLEET.read(query.unit.traits)
