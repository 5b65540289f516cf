"""Two friends take the action and move together, in the turn of the later one."""

from collections.abc import Iterator

from engine.core.hooks import BARRED, ENGAGED, OFFERS, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.values import value
from engine.data.attached import Attached, Moment, Until
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.refusals import Code, Objection
from engine.data.stats import Action, Activity, Stat
from engine.data.unit import Unit
from engine.procedures.engagement import engage
from engine.rules.action_base import Acting

ESCORT = rule("escort", "ACT-7", Family.ACTION)
AWAITING_ESCORT = rule("awaiting_escort", "ACT-7", Family.CONDITION)
ESCORTING = rule("escorting", "ACT-7", Family.CONDITION)


def _waits_for(unit: Unit, friend: Unit) -> bool:
    return any(held.rule == AWAITING_ESCORT and held.arg == friend.key for held in unit.rules)


class Escorting(Acting):
    action = Action.ESCORT

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        # An escort's speed would give away a hidden enemy's Movimento.
        friends = battle.friends(unit) if unit.side == Side.SQUAD else []
        return (Use(ESCORT, unit.key, friend.key) for friend in friends)

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        engaged = battle.engaged_with(unit.key) or battle.engaged_with(use.target)
        return Objection(Code.ENGAGED) if engaged else None

    def carry_out(self, play: Play, use: Use) -> None:
        unit, friend = play.unit(use.unit), play.unit(use.target)
        until = Until(Moment.TURN_START, unit.key)
        play.tell(Kind.USED, unit.key, friend.key, rule=ESCORT)
        if friend.character and not _waits_for(friend, unit):
            play.attach(unit.key, Attached(AWAITING_ESCORT, friend.key, until=until))
            return
        for one in (unit, friend):
            play.detach(one.key, AWAITING_ESCORT)
            play.detach(one.key, ESCORTING)
        own, other = (
            value(Query(play.battle, play.unit(one.key)), Stat.MOVE).value for one in (unit, friend)
        )
        play.attach(unit.key, Attached(ESCORTING, friend.key, min(0, other - own), until=until))
        # A PG has paid with its own action already. Anybody else gives up the turn that it has yet to take.
        theirs = Until(Moment.TURN_START, friend.key) if friend.character else until
        play.attach(friend.key, Attached(ESCORTING, unit.key, until=theirs))


OFFERS[ESCORT] = Escorting()
BARRED.always(AWAITING_ESCORT, Activity.MOVE, Activity.CHARGE, Activity.FIGHT)
BARRED.always(ESCORTING, Activity.CHARGE, Activity.FIGHT)
VALUE.on(ESCORTING, Stat.MOVE)(lambda _query, held: held.amount)


@BARRED.on(ESCORTING, Activity.MOVE)
def _moved_already(query: Query, held: Attached) -> int:
    return held.until is not None and held.until.unit != query.unit.key


@ENGAGED.on(ESCORTING)
def _together(play: Play, _unit: Unit, held: Attached, foe: str) -> None:
    if play.unit(held.arg).in_play:
        engage(play, held.arg, foe)
