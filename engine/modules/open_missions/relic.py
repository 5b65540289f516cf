"""Picking up, carrying and dropping the relic."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.hooks import BARRED, DIED, OFFERS, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.events import Kind, Open, event
from engine.data.numbers import total
from engine.data.refusals import Code, Objection
from engine.data.stats import Action, Activity, Stat
from engine.data.unit import Unit
from engine.modules.open_missions.contest import Contest, Primary
from engine.rules.action_base import Acting

TAKE_RELIC = rule("take_relic", "SCORE-4", Family.MODULE, module="open_missions")
DROP_RELIC = rule("drop_relic", "SCORE-4", Family.MODULE, module="open_missions")
RELIC_BEARER = rule("relic_bearer", "SCORE-4", Family.CONDITION, module="open_missions")
_MOST_INCHES = 6
_DROPPED = event("open_missions.dropped", Open("unit"))


def bearer(battle: Battle) -> Unit | None:
    return next((unit for unit in battle.units.values() if unit.alive and unit.has(RELIC_BEARER)), None)


def left_by(battle: Battle) -> Unit | None:
    """The unit at whose place it lies, once it has been moved from the centre."""
    if bearer(battle):
        return None
    fallen = (unit for unit in battle.units.values() if unit.has(RELIC_BEARER))
    return next(fallen, None) or battle.units.get(battle.record(Contest()).carried_by)


@DIED.on(RELIC_BEARER)
def _dropped(play: Play, unit: Unit, _held: Attached, _round: int) -> None:
    """It keeps the rule, so that it has the relic again if its death is corrected."""
    play.tell(_DROPPED, unit.key)


@VALUE.on(RELIC_BEARER, Stat.MOVE)
def _burdened(query: Query, _held: Attached) -> int:
    unburdened = Query(query.battle, query.unit)
    unburdened.rules = [held for held in query.rules if held.rule != RELIC_BEARER]
    move = query.unit.front.stats.move + total(modifiers(unburdened, Stat.MOVE))
    return min(0, _MOST_INCHES - move)


VALUE.always(RELIC_BEARER, Stat.LONGEST_MOVE, amount=_MOST_INCHES)
BARRED.always(RELIC_BEARER, Activity.RUN)


class TakingTheRelic(Acting):
    action = Action.CARRY

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        lies_there = battle.record(Contest()).primary == Primary.RELIC and bearer(battle) is None
        if lies_there and not modifiers(Query(battle, unit), Stat.HOLDS_NO_GROUND):
            yield Use(TAKE_RELIC, unit.key)

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        return Objection(Code.ENGAGED) if battle.engaged_with(unit.key) else None

    def carry_out(self, play: Play, use: Use) -> None:
        # A fallen bearer must not have it again if a correction brings it back.
        play.sweep(lambda held: held.rule == RELIC_BEARER)
        play.attach(use.unit, Attached(RELIC_BEARER))
        play.keep(replace(play.battle.record(Contest()), carried_by=use.unit))
        play.tell(Kind.USED, use.unit, rule=TAKE_RELIC)


class DroppingTheRelic(Acting):
    action = Action.DROP

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if unit.has(RELIC_BEARER):
            yield Use(DROP_RELIC, unit.key)

    def carry_out(self, play: Play, use: Use) -> None:
        play.detach(use.unit, RELIC_BEARER)
        play.tell(Kind.USED, use.unit, rule=DROP_RELIC)


OFFERS.update({TAKE_RELIC: TakingTheRelic(), DROP_RELIC: DroppingTheRelic()})
