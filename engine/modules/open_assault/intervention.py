"""A deep strike from which the unit means to charge. It needs no module for reserves."""

from collections.abc import Iterator

from engine.core.dispatch import pass_phase
from engine.core.hooks import BARRED, OFFERS, VALUE, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.rolling import Rolling, tell_roll
from engine.core.values import longest_move
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.dice import Roll
from engine.data.events import Open, event
from engine.data.prompts import Purpose, Throw
from engine.data.refusals import Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.modules.off_table.arrival import FROM_RESERVE, keeps_reserves
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.modules.open_shared import for_this_turn, open_turn

INTERVENTION = rule("intervention", "ASSAULT-4", Family.ACTION, module=OPEN_ASSAULT)
INTERVENING = rule("intervening", "ASSAULT-4", Family.CONDITION, module=OPEN_ASSAULT)
_SCATTERED = event("assault_scattered", Open("unit amount"))


class Scatter(Rolling, frozen=True, tag="assault_scatter"):
    unit: str

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play

    def prompt(self, battle: Battle) -> Throw:
        return Throw(Purpose.TEST, self.unit, 2, (self.unit,), group=2, rule=INTERVENTION, low_is_good=True)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, sum(roll.faces))
        play.tell(_SCATTERED, self.unit, amount=sum(roll.faces))


def _may_be_arriving(battle: Battle, unit: Unit) -> bool:
    """Without reserves only the table knows. With them, the enemy still has waves that come by themselves."""
    if longest_move(Query(battle, unit)):
        return False
    return unit.has(FROM_RESERVE) or unit.side == Side.ENEMY or not keeps_reserves(battle)


class Intervention(Offer):
    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        turn = open_turn(battle, unit)
        if turn and not turn.begun and not battle.engaged_with(unit.key) and _may_be_arriving(battle, unit):
            yield Use(INTERVENTION, unit.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        pass_phase(play, Phase.SHOOT)
        play.change_turn(moved=True)
        for_this_turn(play, unit.key, INTERVENING)
        play.push(Scatter(unit.key))


OFFERS[INTERVENTION] = Intervention()
BARRED.always(INTERVENING, Activity.SHOOT)
VALUE.always(INTERVENING, Stat.CHARGE_DISORDERED)
