"""A unit that wipes out its opponent may go for the next one."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.hooks import BARRED, HURT, OFFERS, VALUE, Family, Hurt, Offer, Query, rule
from engine.core.play import Play
from engine.core.rolling import Rolling, tell_roll
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Charge, Result, Use
from engine.data.dice import Roll
from engine.data.events import Open, event
from engine.data.prompts import Purpose, Throw
from engine.data.refusals import Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.modules.open_assault.melee import in_melee
from engine.modules.open_assault.traits import DISCIPLINE, OPEN_ASSAULT
from engine.modules.open_shared import for_this_turn, open_turn, tell_result
from engine.procedures.charge import against_charging, declare_charge

PRESS_ON = rule("press_on", "ASSAULT-5", Family.MODULE, module=OPEN_ASSAULT)
FALTERED = rule("faltered", "ASSAULT-5", Family.CONDITION, module=OPEN_ASSAULT)
# Kept in `Turn.spent`, beside PRESS_ON for the attempt itself.
_WON, _PASSED = "assault_won", "assault_passed"
_FALTERED = event("assault_faltered", Open("unit"))


def is_pressing_on(query: Query) -> bool:
    turn = query.battle.turn_of(query.unit)
    return turn is not None and _PASSED in turn.spent


@HURT.on(PRESS_ON)
def _wiped_out(play: Play, unit: Unit, _held: Attached, hurt: Hurt) -> None:
    turn = play.battle.turn
    if not unit.alive and turn and turn.unit == hurt.by and in_melee(play.battle, hurt):
        play.spend_this_turn(_WON)


class DisciplineTest(Rolling, frozen=True, tag="assault_discipline_test"):
    unit: str
    target: str

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play and battle.units[self.target].in_play

    def prompt(self, battle: Battle) -> Throw:
        throw = Throw(Purpose.TEST, self.unit, 2, (self.unit,), target=self.target, group=2, rule=PRESS_ON)
        return replace(throw, takes_result=True, low_is_good=True)

    def _conclude(self, play: Play, *, passed: bool) -> None:
        if passed:
            play.spend_this_turn(_PASSED)
            play.change_turn(phase=Phase.FIGHT, charged=False)
            declare_charge(play, Charge(self.unit, self.target))
        else:
            for_this_turn(play, self.unit, FALTERED)
            play.tell(_FALTERED, self.unit)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, sum(roll.faces))
        self._conclude(play, passed=sum(roll.faces) <= DISCIPLINE.read(play.unit(self.unit).traits))

    def take_result(self, play: Play, result: Result) -> None:
        tell_result(play, self.prompt(play.battle), result)
        self._conclude(play, passed=result.success)


class PressOn(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        turn = open_turn(battle, unit)
        if turn and _WON in turn.spent and PRESS_ON not in turn.spent:
            free = (foe.key for foe in battle.foes(unit) if not battle.engaged_with(foe.key))
            within_reach = (key for key in free if not against_charging(battle, Charge(unit.key, key)))
            yield from (Use(PRESS_ON, unit.key, key) for key in within_reach)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        play.spend_this_turn(PRESS_ON)
        play.push(DisciplineTest(unit.key, use.target))


OFFERS[PRESS_ON] = PressOn()
VALUE.on(PRESS_ON, Stat.CHARGE_DISORDERED)(lambda query, _held: is_pressing_on(query))
BARRED.always(FALTERED, Activity.CONSOLIDATE)
