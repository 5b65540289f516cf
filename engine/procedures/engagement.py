"""Who is next to whom, and the other toggles that people keep in step with the table."""

from engine.core.dispatch import check, find_foe, find_in_play, perform
from engine.core.hooks import ENGAGED, RULES, Family, Query
from engine.core.play import Play
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Mark, Near, Seat
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.data.setup import Marker, MarkerKind
from engine.data.stats import Stat
from engine.data.unit import Unit


def stop_lurking(play: Play, *keys: str) -> None:
    """Makes lurkers known to the players. Each is numbered only now, so that it left no gap."""
    battle = play.battle
    if lurkers := tuple(key for key in keys if play.unit(key).lurking):
        play.close_rerolls()
        for key in lurkers:
            play.change(key, lurking=False, number=battle.next_number)
            battle.units[key] = battle.units.pop(key)
        play.tell(Kind.ARRIVED, units=lurkers, success=True)


def reveal(play: Play, key: str) -> None:
    stop_lurking(play, key)
    if play.battle.is_hidden(key):
        play.battle.revealed += (play.unit(key).profile,)
        play.tell(Kind.REVEALED, key)


def witness(play: Play, key: str, held: Attached) -> bool:
    """Makes one ability of a hidden enemy known to the players (ABIL-9). True if it was a secret."""
    stop_lurking(play, key)
    battle, ability = play.battle, play.unit(key).ability_key(held)
    if secret := battle.is_hidden(key) and ability not in battle.witnessed:
        battle.witnessed += (ability,)
    return secret


def engage(play: Play, one: str, other: str) -> None:
    if other in play.battle.engaged_with(one):
        return
    stop_lurking(play, one, other)
    play.battle.engaged += ((one, other),)
    play.tell(Kind.ENGAGED, one, other)
    for key, foe in ((one, other), (other, one)):
        reveal(play, key)
        ENGAGED.fire(play, key, foe)


def disengage(play: Play, one: str, other: str) -> None:
    play.battle.engaged = tuple(pair for pair in play.battle.engaged if set(pair) != {one, other})


def set_near(play: Play, key: str, marker: Marker, *, on: bool) -> None:
    others = tuple(unit for unit in marker.near if unit != key)
    play.change_marker(marker, near=(*others, key) if on else others)


def take_off_the_table(play: Play, key: str) -> None:
    battle = play.battle
    for marker in battle.markers:
        set_near(play, key, marker, on=False)
    battle.engaged = tuple(pair for pair in battle.engaged if key not in pair)


def set_mark(play: Play, key: str, rule: str, *, on: bool) -> None:
    play.detach(key, rule)
    if on:
        play.attach(key, Attached(rule))


def objectives(battle: Battle) -> list[Marker]:
    return [marker for marker in battle.markers if marker.kind == MarkerKind.OBJECTIVE]


def precedence(unit: Unit) -> tuple[int, bool]:
    """A sort key for who goes first, the higher the sooner: initiative, and then enemies."""
    return unit.initiative + unit.lead, unit.side == Side.ENEMY


def holder(battle: Battle, marker: Marker, *also: str) -> Unit | None:
    near = (battle.units[key] for key in (*marker.near, *also))
    able = (u for u in near if u.in_play and not modifiers(Query(battle, u), Stat.HOLDS_NO_GROUND))
    return max(able, key=precedence, default=None)


@check.register
def _check_mark(command: Mark, battle: Battle, seat: Seat) -> None:
    unit = find_in_play(battle, command.unit)
    # A player says how well the enemy that they aim at is hidden.
    insist(seat.runs(unit.key) or (seat.units and unit.side == Side.ENEMY), Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)
    known, in_play = RULES.get(command.rule), ("", *battle.house_rules.modules)
    insist(known and known.family == Family.TOGGLE and known.module in in_play, Code.UNKNOWN)


@perform.register
def _mark(command: Mark, play: Play) -> None:
    play.also_in_the_past(
        lambda then: set_mark(then, command.unit, command.rule, on=command.on), command.unit
    )
    play.tell(Kind.MARKED, command.unit, rule=command.rule, success=command.on)


@check.register
def _check_near(command: Near, battle: Battle, seat: Seat) -> None:
    insist(seat.runs(command.unit), Code.WRONG_SEAT)
    insist(not battle.ending, Code.BATTLE_OVER)
    unit = find_in_play(battle, command.unit)
    if battle.marker(command.target) not in objectives(battle):
        find_foe(battle, unit, command.target)


@perform.register
def _near(command: Near, play: Play) -> None:
    play.close_rerolls()
    if marker := play.battle.marker(command.target):
        set_near(play, command.unit, marker, on=command.on)
        play.tell(Kind.NEARED, command.unit, marker.key, success=command.on)
    elif command.on:
        engage(play, command.unit, command.target)
    elif command.target in play.battle.engaged_with(command.unit):
        disengage(play, command.unit, command.target)
        play.tell(Kind.DISENGAGED, command.unit, command.target)
