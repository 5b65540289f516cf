"""Followers, and the orders that they are given as each round starts."""

from msgspec.structs import replace

from engine.core.hooks import BARRED, ENGAGED, ROUND_BEGAN, VALUE, Family, rule
from engine.core.play import Play
from engine.core.steps import Asking
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import GiveOrders, Order, Reply
from engine.data.events import Kind
from engine.data.prompts import Orders
from engine.data.sheet import Sheet
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.engagement import objectives
from engine.rules.injury import INJURED

FOLLOWER = rule("follower", "SKIRM-1", Family.OTHER)
ENGAGE = rule("engage", "SKIRM-2", Family.CONDITION)
SEEK_COVER = rule("seek_cover", "SKIRM-3", Family.CONDITION)
DUG_IN = rule("dug_in", "SKIRM-3", Family.CONDITION)

VALUE.always(FOLLOWER, Stat.HOLDS_NO_GROUND)
BARRED.always(SEEK_COVER, Activity.SHOOT, Activity.CHARGE, Activity.FIGHT)
BARRED.always(DUG_IN, Activity.BE_SHOT)


def as_follower(sheet: Sheet) -> Sheet:
    return replace(sheet, rules=(*sheet.rules, Attached(FOLLOWER), Attached(INJURED), Attached(ENGAGE)))


def order_of(battle: Battle, unit: Unit) -> Order | None:
    """A follower's order, or None for anybody else.

    An order to engage a fallen enemy passes to the nearest.
    """
    if not unit.has(FOLLOWER):
        return None
    toward = next((held.arg for held in unit.rules if held.rule == ENGAGE), "")
    gone = toward in battle.units and not battle.units[toward].in_play
    return Order(unit.key, unit.has(SEEK_COVER), "" if gone else toward)


class AwaitOrders(Asking, frozen=True, tag="await_orders"):
    calm = True

    def _kept(self, battle: Battle) -> tuple[Order, ...]:
        return tuple(order for unit in battle.on_table if (order := order_of(battle, unit)))

    def waits(self, battle: Battle) -> bool:
        return bool(self._kept(battle))

    def prompt(self, battle: Battle) -> Orders:
        enemies = (unit.key for unit in battle.on_table if unit.side == Side.ENEMY)
        destinations = (*(marker.key for marker in objectives(battle)), *enemies)
        return Orders(self._kept(battle), tuple(unit.key for unit in battle.party), destinations)

    def answer(self, play: Play, reply: Reply) -> None:
        standing = self._kept(play.battle)
        for order in reply.orders if isinstance(reply, GiveOrders) else ():
            if order not in standing:
                given = Attached(SEEK_COVER if order.cover else ENGAGE, order.toward)
                for old in (ENGAGE, SEEK_COVER, DUG_IN):
                    play.detach(order.unit, old)
                play.attach(order.unit, given)
                play.tell(Kind.USED, order.unit, order.toward, rule=given.rule)


@ROUND_BEGAN.on(FOLLOWER)
def _await_orders(play: Play, _unit: Unit, _held: Attached, _round: int) -> None:
    if AwaitOrders() not in play.battle.stack:
        play.push(AwaitOrders())


@ENGAGED.on(DUG_IN)
def _flushed_out(play: Play, unit: Unit, _held: Attached, _foe: str) -> None:
    play.detach(unit.key, DUG_IN)
    play.tell(Kind.EXPIRED, unit.key, rule=DUG_IN)
