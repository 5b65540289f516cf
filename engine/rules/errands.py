"""What a unit may do only because a goal calls for it."""

from collections.abc import Iterable, Iterator

from engine.core.dispatch import free_to_act, phase_passed
from engine.core.hooks import OFFERS, Family, Offer, rule
from engine.core.play import Play
from engine.core.values import barred
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.refusals import Code, Objection
from engine.data.stats import Action, Activity
from engine.data.unit import Unit
from engine.procedures.engagement import take_off_the_table
from engine.procedures.progress import places
from engine.procedures.scoring import add_to_tally
from engine.rules.action_base import Acting
from engine.rules.actions import CARRYING, contested
from engine.rules.escort import ESCORTING

DELIVER = rule("deliver", "GOAL-6", Family.ACTION)
BRING_TO_SAFETY = rule("bring_to_safety", "GOAL-7", Family.ACTION)
LEAVE = rule("leave", "GOAL-9", Family.ACTION)


def _destinations(battle: Battle, kind: GoalKind) -> Iterable[str]:
    tasks = (goal.task for goal in battle.goals if goal.task.kind == kind and goal.open)
    return dict.fromkeys(marker.key for task in tasks for marker in places(battle, task))


def _count(play: Play, kind: GoalKind, where: str) -> None:
    marker = play.battle.marker(where)
    numbers = (0, marker.number if marker else 0)
    add_to_tally(play, lambda goal: goal.task.kind == kind and goal.task.objective in numbers)


def _depart(play: Play, key: str) -> None:
    play.change(key, left_in_round=play.battle.round)
    take_off_the_table(play, key)


def _engaged(battle: Battle, unit: Unit) -> Objection | None:
    return Objection(Code.ENGAGED) if battle.engaged_with(unit.key) else None


class Delivering(Acting):
    action = Action.DROP
    despite = CARRYING

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if unit.side == Side.SQUAD and unit.has(CARRYING):
            yield from (Use(DELIVER, unit.key, place) for place in _destinations(battle, GoalKind.CARRY))

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        return contested(battle, unit, use.target)

    def carry_out(self, play: Play, use: Use) -> None:
        play.detach(use.unit, CARRYING)
        play.tell(Kind.DELIVERED, use.unit, use.target)
        _count(play, GoalKind.CARRY, use.target)


def _escorted_ally(battle: Battle, unit: Unit) -> Unit | None:
    friends = (battle.units[held.arg] for held in unit.rules if held.rule == ESCORTING)
    return next((friend for friend in friends if friend.in_play and not friend.character), None)


class BringingToSafety(Offer):
    """Ending an escort at its objective. It costs no action, since escorting took that of this turn."""

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if unit.character and free_to_act(battle) is unit and _escorted_ally(battle, unit):
            for place in _destinations(battle, GoalKind.ESCORT):
                yield Use(BRING_TO_SAFETY, unit.key, place)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return _engaged(battle, unit) or contested(battle, unit, use.target)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        ally = _escorted_ally(play.battle, unit)
        assert ally is not None
        play.acted(unit.key)
        _depart(play, ally.key)
        play.tell(Kind.BROUGHT_TO_SAFETY, unit.key, use.target, units=(ally.key,))
        _count(play, GoalKind.ESCORT, use.target)


class Leaving(Offer):
    """Leaving the board. The way out stays open once the goal is settled, so that nobody is left behind."""

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if unit.character and free_to_act(battle) is unit:
            tasks = [goal.task for goal in battle.goals if goal.task.kind == GoalKind.LEAVE]
            exits = [marker.key for task in tasks if task.objective for marker in places(battle, task)]
            edge = [""] if any(not task.objective for task in tasks) else []
            yield from (Use(LEAVE, unit.key, way) for way in dict.fromkeys([*edge, *exits]))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        assert battle.turn is not None
        # A move that was recorded may be the one that reaches the exit.
        last_phase = Phase.SHOOT if battle.turn.moved else Phase.MOVE
        late = phase_passed(battle.turn, last_phase)
        return _engaged(battle, unit) or late or barred(battle, unit, Activity.MOVE)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        _depart(play, unit.key)
        play.tell(Kind.LEFT, unit.key, use.target)
        _count(play, GoalKind.LEAVE, use.target)


OFFERS.update({DELIVER: Delivering(), BRING_TO_SAFETY: BringingToSafety(), LEAVE: Leaving()})
