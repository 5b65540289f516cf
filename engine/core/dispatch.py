"""How a command finds its procedure. `apply` and `options` both go through `check`."""

from collections.abc import Callable, Iterable
from functools import singledispatch

from engine.core.play import Play
from engine.data.battle import Battle, Phase, Turn
from engine.data.commands import MASTER, Plain, Seat
from engine.data.refusals import Code, Objection, Refusal, insist
from engine.data.unit import Unit

Lister = Callable[[Battle], Iterable[Plain]]
LISTERS: list[Lister] = []


@singledispatch
def check(command: Plain, battle: Battle, seat: Seat) -> Objection | None:
    """Raises what is always refused, and only then returns what the master may overrule."""
    raise Refusal(Code.UNKNOWN)


@singledispatch
def perform(command: Plain, play: Play) -> None:
    raise Refusal(Code.UNKNOWN)


def permitted(battle: Battle, command: Plain) -> bool:
    try:
        return check(command, battle, MASTER) is None
    except Refusal:
        return False


def lists_candidates(lister: Lister) -> Lister:
    LISTERS.append(lister)
    return lister


def find(battle: Battle, key: str) -> Unit:
    insist(key in battle.units, Code.UNKNOWN)
    return battle.units[key]


def find_in_play(battle: Battle, key: str) -> Unit:
    unit = find(battle, key)
    insist(unit.alive, Code.DEAD)
    insist(unit.in_play, Code.LEFT)
    return unit


def find_foe(battle: Battle, unit: Unit, key: str) -> Unit:
    foe = find_in_play(battle, key)
    insist(foe.side != unit.side, Code.BAD_TARGET)
    return foe


def master_only(battle: Battle, seat: Seat) -> None:
    insist(seat.master, Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)


def in_charge_only(battle: Battle, seat: Seat, unit: str = "") -> None:
    """Refuses all but a master or a referee.

    A referee may not touch a hidden unit, whose values a refusal would betray.
    """
    insist(seat.master or (seat.referee and not battle.is_hidden(unit)), Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)


def free_to_act(battle: Battle) -> Unit | None:
    return None if battle.stack else battle.acting


def own_turn(battle: Battle, seat: Seat, key: str) -> tuple[Unit, Turn]:
    insist(seat.runs(key), Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)
    unit = find_in_play(battle, key)
    insist(not battle.stack, Code.WAITING)
    if turn := battle.turn_of(unit):
        return unit, turn
    raise Refusal(Code.NOT_ITS_TURN)


def phase_passed(turn: Turn, phase: Phase) -> Objection | None:
    return Objection(Code.PHASE_PASSED) if turn.phase > phase else None


def pass_phase(play: Play, phase: Phase) -> None:
    """Closes the phases before this one."""
    if play.battle.turn:
        play.change_turn(phase=max(play.battle.turn.phase, phase))
