"""Setting up the primary, and the objective points that decide it."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.hooks import Family, rule
from engine.core.modules import Bearer, Trait
from engine.core.play import Play
from engine.core.rolling import Rolling, tell_roll
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.dice import Roll
from engine.data.events import Open, event
from engine.data.goals import Goal, GoalKind, Task
from engine.data.prompts import Purpose, Throw
from engine.data.setup import Marker, MarkerKind, Setup
from engine.modules.groups import keys_of
from engine.modules.open_missions.contest import Contest, Primary, primary_goal
from engine.modules.open_missions.relic import bearer
from engine.procedures.engagement import holder, objectives
from engine.procedures.markers import put_in_play
from engine.procedures.scoring import change_goal

_ROLLED = "rolled"
_BY_FACE = (Primary.CRUSADE, Primary.BASES, Primary.RELIC)
_BASES, _NO_MANS_LAND = 2, 3
_AT_THE_END = 3

PRIMARY = Trait("open_primary", Bearer.MISSION, (*(one.value for one in Primary), _ROLLED), Primary.OWN.value)
PRIMARY_ROLL = rule("primary_roll", "SCORE-7", Family.OTHER, module="open_missions")
CRUSADE_ROLL = rule("crusade_roll", "SCORE-2", Family.OTHER, module="open_missions")
_BANKED = event("open_missions.banked", Open("amount left"))
_LAID_OUT: dict[Primary, str] = {
    one: event(f"open_missions.{one}", Open("amount")) for one in Primary if one != Primary.OWN
}


def _add_markers(play: Play, count: int) -> None:
    """Those that the primary is fought over are never secret."""
    battle, kind = play.battle, MarkerKind.OBJECTIVE
    had = sum(marker.kind == kind for marker in (*battle.markers, *battle.secret_markers))
    fought_over = (Marker(f"{kind.value}{n}", kind, n) for n in range(1, count + 1))
    put_in_play(play, [marker for marker in fought_over if not battle.marker(marker.key)])
    # A secondary that asks for every objective must not grow with them.
    for goal in battle.goals:
        if goal.task.kind in (GoalKind.ACTIVATE, GoalKind.HOLD) and not goal.task.count and count > had:
            change_goal(play, replace(goal, task=replace(goal.task, count=had)))


def _replaced(goal: Goal, primary: str) -> Goal:
    return replace(goal, text="", task=Task(), done=False, failed=False, replaced_by=f"open_goal.{primary}")


def as_played(goal: Goal, setup: Setup) -> Goal:
    """A mission's primary, as far as is known before its battle."""
    written = PRIMARY.read(setup.traits)
    own = "open_missions" not in setup.house_rules.modules or written == Primary.OWN
    return goal if own else _replaced(goal, str(written))


def _lay_out(play: Play, primary: Primary, markers: int) -> None:
    if goal := primary_goal(play.battle):
        change_goal(play, _replaced(goal, primary.value))
    _add_markers(play, markers)
    play.keep(Contest(primary, markers))
    play.tell(_LAID_OUT[primary], amount=markers)


class _SetUpRoll(Rolling, frozen=True):
    def d3(self, battle: Battle, id_: str) -> Throw:
        """A D3 that the first PG throws for the whole table. It cannot be re-rolled."""
        party = keys_of(battle.party)
        return Throw(Purpose.TEST, party[0], 1, party, sides=3, rule=id_)

    def land(self, play: Play, throw: Throw, roll: Roll) -> None:
        self.resolve(play, throw, roll)


class CrusadeMarkers(_SetUpRoll, frozen=True, tag="score_crusade_markers"):
    def prompt(self, battle: Battle) -> Throw:
        return self.d3(battle, CRUSADE_ROLL)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, roll.faces[0] + 2)
        _lay_out(play, Primary.CRUSADE, roll.faces[0] + 2)


def _set_up(play: Play, primary: Primary) -> None:
    if primary == Primary.CRUSADE:
        play.push(CrusadeMarkers())
    elif primary != Primary.OWN:
        _lay_out(play, primary, _BASES + _NO_MANS_LAND if primary == Primary.BASES else 0)


class WhichPrimary(_SetUpRoll, frozen=True, tag="score_which_primary"):
    def prompt(self, battle: Battle) -> Throw:
        return self.d3(battle, PRIMARY_ROLL)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, roll.faces[0])
        _set_up(play, _BY_FACE[roll.faces[0] - 1])


def choose(play: Play) -> None:
    """Sets up the primary. A skirmish's crusade has its D3+2 objectives on the map already."""
    written = PRIMARY.read(play.battle.traits)
    if written == _ROLLED or (written == Primary.OWN and primary_goal(play.battle) is None):
        play.push(WhichPrimary())
    elif written == Primary.CRUSADE and play.battle.skirmish:
        _lay_out(play, Primary.CRUSADE, len(objectives(play.battle)))
    else:
        _set_up(play, Primary(written))


def _held(battle: Battle, markers: Iterable[Marker], side: Side) -> int:
    return sum(unit.side == side for marker in markers if (unit := holder(battle, marker)))


def fought_over(battle: Battle) -> list[Marker]:
    return objectives(battle)[: battle.record(Contest()).markers]


def score_no_mans_land(play: Play) -> None:
    battle, contest = play.battle, play.battle.record(Contest())
    if contest.primary == Primary.BASES:
        squad, enemy = (_held(battle, objectives(battle)[_BASES : contest.markers], side) for side in Side)
        play.keep(replace(contest, banked=(contest.banked[0] + squad, contest.banked[1] + enemy)))
        if squad or enemy:
            play.tell(_BANKED, amount=squad, left=enemy)


def objective_points(battle: Battle) -> tuple[int, int]:
    """The objective points of the squad and the enemy, were the battle to end now."""
    contest = battle.record(Contest())
    at_the_end = objectives(battle)[: _BASES if contest.primary == Primary.BASES else contest.markers]
    squad, enemy = (_AT_THE_END * _held(battle, at_the_end, side) for side in Side)
    return squad + contest.banked[0], enemy + contest.banked[1]


def ahead(squad: int, enemy: int) -> Side | None:
    return None if squad == enemy else Side.SQUAD if squad > enemy else Side.ENEMY


def taker(battle: Battle) -> Side | None:
    """The side that has won the primary, if any.

    The master's tick on the primary goal gives it to the squad.
    """
    contest, goal = battle.record(Contest()), primary_goal(battle)
    if (goal and goal.done) if contest.achieved is None else contest.achieved:
        return Side.SQUAD
    if contest.primary == Primary.OWN:
        return Side.ENEMY if goal and (goal.failed or battle.ending) else None
    if contest.primary == Primary.RELIC:
        return unit.side if (unit := bearer(battle)) else None
    return ahead(*objective_points(battle))
