"""Game points are worked out from the state, so undo and corrections need no bookkeeping."""

from enum import StrEnum

from msgspec.structs import replace

from engine.core.hooks import Family, rule
from engine.core.modules import Bearer, Trait
from engine.core.play import Play
from engine.core.steps import interruptible
from engine.data.base import Data, Side
from engine.data.battle import Battle, Ending
from engine.data.events import Kind, Open, event
from engine.data.goals import Goal, Task
from engine.data.unit import Unit
from engine.modules.open_missions.contest import Contest, primary_goal
from engine.modules.open_missions.primaries import ahead, taker
from engine.procedures.scoring import change_goal

LEADER = Trait("army_leader", Bearer.UNIT, (0, 1), 0, open=True)
IN_ENEMY_ZONE = rule("in_enemy_zone", "SCORE-5", Family.TOGGLE, module="open_missions")
RESULT = event("open_missions.result", Open("amount left"))
_PRIMARY, _SECONDARY, _TERTIARY = 3, 2, 1
_SECONDARIES = 2


class Feat(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    ZONE = "zone"
    LEADER = "leader"
    KILLS = "kills"


class Line(Data, frozen=True):
    """The game points that one feat gives to each side. A secondary is named by its `label`."""

    feat: Feat
    squad: int
    enemy: int
    label: str = ""


def count_cards_as_secondaries(play: Play) -> None:
    if play.battle.skirmish:
        play.battle.goals = tuple(replace(goal, points=_SECONDARY) for goal in play.battle.goals)


def _fielded(battle: Battle, side: Side) -> list[Unit]:
    return [unit for unit in battle.units.values() if unit.side == side]


def leader(battle: Battle, side: Side) -> Unit | None:
    """A side's leader: the first unit marked as one, or else its first that never lurked."""
    units = _fielded(battle, side)
    return max(
        units, key=lambda unit: (LEADER.read(unit.traits), unit.key not in battle.lurkers), default=None
    )


def fallen(battle: Battle) -> set[str]:
    return {unit.key for unit in battle.units.values() if not unit.alive} ^ set(
        battle.record(Contest()).mistaken
    )


def _to(side: Side | None, feat: Feat, points: int, label: str = "") -> Line:
    return Line(feat, points * (side == Side.SQUAD), points * (side == Side.ENEMY), label)


def _secondary(battle: Battle, goal: Goal) -> Line:
    side = Side.SQUAD if goal.done else Side.ENEMY if goal.failed or battle.ending else None
    return _to(side, Feat.SECONDARY, _SECONDARY, goal.name)


def lines(battle: Battle) -> tuple[Line, ...]:
    secondaries = [goal for goal in battle.goals if not goal.primary]
    dead = fallen(battle)
    there = (
        unit for unit in battle.units.values() if not (unit.key in dead or unit.left_in_round or unit.reserve)
    )
    intruders = {unit.side for unit in there if unit.has(IN_ENEMY_ZONE)}
    leaderless = {side for side in Side if (unit := leader(battle, side)) and unit.key in dead}
    losses = {side: sum(unit.key in dead for unit in _fielded(battle, side)) for side in Side}
    return (
        _to(taker(battle), Feat.PRIMARY, _PRIMARY),
        *(_secondary(battle, goal) for goal in secondaries[: None if battle.skirmish else _SECONDARIES]),
        Line(Feat.ZONE, _TERTIARY * (Side.SQUAD in intruders), _TERTIARY * (Side.ENEMY in intruders)),
        Line(Feat.LEADER, _TERTIARY * (Side.ENEMY in leaderless), _TERTIARY * (Side.SQUAD in leaderless)),
        _to(ahead(losses[Side.ENEMY], losses[Side.SQUAD]), Feat.KILLS, _TERTIARY),
    )


def totals(battle: Battle) -> tuple[int, int]:
    scored = lines(battle)
    return sum(line.squad for line in scored), sum(line.enemy for line in scored)


def squad_wins(battle: Battle) -> bool:
    return ahead(*totals(battle)) == Side.SQUAD


def routed(battle: Battle) -> Ending | None:
    beaten = _fielded(battle, Side.ENEMY) and not (battle.forces(Side.ENEMY) or battle.waves)
    return Ending.ROUTED if beaten and interruptible(battle) else None


def _close(play: Play, contest: Contest, goal: Goal | None) -> None:
    play.keep(replace(contest, achieved=bool(goal and goal.done)))
    if goal:
        change_goal(play, replace(goal, task=Task(), ruled=False))


def _tell_the_result(play: Play) -> None:
    """Again whenever a ruling on a secondary changes it."""
    contest, (squad, enemy) = play.battle.record(Contest()), totals(play.battle)
    if contest.result != (squad, enemy):
        play.keep(replace(contest, result=(squad, enemy)))
        play.tell(RESULT, amount=squad, left=enemy)


def award(play: Play) -> None:
    """Settles the primary goal by the game points, unless the master has ruled on it."""
    battle, contest = play.battle, play.battle.record(Contest())
    if contest.achieved is None:
        _close(play, contest, primary_goal(battle))
    _tell_the_result(play)
    goal = primary_goal(battle)
    if goal is None or goal.ruled:
        return
    won = squad_wins(battle)
    change_goal(play, replace(goal, done=won, failed=not won))
    if won != goal.done:
        play.tell(Kind.SCORED, label=goal.name, amount=goal.points, success=won)
    elif goal.open:
        play.tell(Kind.GOAL_FAILED, label=goal.name)
