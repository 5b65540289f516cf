from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.hooks import THREW, Query
from engine.core.modules import Replaceable
from engine.core.play import Play
from engine.core.rolling import Rolling, read_faces, tell_roll
from engine.core.shock import shock
from engine.core.steps import Asking, Step
from engine.core.values import modifiers
from engine.data.base import Side
from engine.data.battle import Battle, Thrown
from engine.data.commands import Faces, Reply
from engine.data.dice import Roll
from engine.data.numbers import total
from engine.data.prompts import Due, Initiative, Purpose, Throw
from engine.data.stats import Stat
from engine.data.unit import NEAR_ALLY, Reason, Unit
from engine.procedures.engagement import objectives, precedence


class TurnOrder(NamedTuple):
    """Another way to take turns, under which victory waits for the end of the round.

    `opening` stands in for initiative. Whenever `Battle.order` runs out, `following` gives the step that adds
    to it, or None if the round is over.
    """

    opening: Step
    following: Callable[[Battle], Step | None]


TURN_ORDER = Replaceable[TurnOrder]()


def _reasons(battle: Battle, unit: Unit) -> tuple[Reason, ...]:
    if not unit.initiative:
        return (Reason.FIRST,)
    if not unit.character:
        return ()
    holds = {
        Reason.ENEMY: battle.engaged_with(unit.key),
        Reason.ALLY: battle.house_rules.reroll_near_ally and unit.has(NEAR_ALLY),
        Reason.OBJECTIVE: any(unit.key in marker.near for marker in objectives(battle)),
        Reason.SHOCK: shock(battle, unit),
    }
    return tuple(reason for reason, true in holds.items() if true)


def call_for_initiative(play: Play) -> None:
    battle = play.battle
    shared = battle.house_rules.enemy_initiative == "profile"

    def group(unit: Unit) -> tuple[bool, str]:
        # Lurkers roll apart, or players would not be told of the roll that they share.
        kind = unit.profile + "?" * unit.lurking
        return (True, kind) if shared and unit.side == Side.ENEMY else (False, unit.key)

    rolled = {group(unit): unit.initiative for unit in battle.units.values() if unit.initiative}
    due: dict[tuple[bool, str], Due] = {}
    for unit in [unit for unit in battle.units.values() if unit.in_battle]:
        play.change(unit.key, initiative=unit.initiative or rolled.get(group(unit), 0))
        reasons = _reasons(battle, play.unit(unit.key))
        play.change(unit.key, reasons=reasons)
        if reasons:
            others = due[group(unit)].units if group(unit) in due else ()
            due[group(unit)] = Due((*others, unit.key), reasons)
    play.push(RollInitiative(tuple(due.values())))


class OneInitiative(Rolling, frozen=True, tag="one_initiative"):
    units: tuple[str, ...]

    def prompt(self, battle: Battle) -> Throw:
        return Throw(Purpose.INITIATIVE, self.units[0], 1, self.units[:1])

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        for key in self.units:
            play.change(key, initiative=roll.faces[0])
        tell_roll(play, throw, roll, roll.faces[0])


class RollInitiative(Asking, frozen=True, tag="roll_initiative"):
    """The initiative roll. Everybody answers at once, in any order."""

    calm = True

    due: tuple[Due, ...]
    rolled: tuple[tuple[str, Roll], ...] = ()

    def _open(self, battle: Battle) -> tuple[Due, ...]:
        return tuple(due for due in self.due if any(battle.units[key].in_battle for key in due.units))

    def waits(self, battle: Battle) -> bool:
        return bool(self._open(battle))

    def prompt(self, battle: Battle) -> Initiative:
        return Initiative(self._open(battle))

    def answer(self, play: Play, reply: Reply) -> None:
        if not isinstance(reply, Faces):
            return
        due = next(due for due in self.due if due.units[0] == reply.unit)
        one, roll = OneInitiative(due.units), read_faces(reply)
        one.resolve(play, one.prompt(play.battle), roll)
        still_due = tuple(other for other in self.due if other != due)
        play.push(replace(self, due=still_due, rolled=(*self.rolled, (reply.unit, roll))))

    def run(self, play: Play) -> None:
        battle = play.battle
        for key, roll in self.rolled:
            # A re-roll comes back to this point, so everybody else keeps their die and may still re-roll it.
            play.push(replace(self, rolled=tuple(other for other in self.rolled if other[0] != key)))
            one = OneInitiative((key,))
            THREW.fire(play, key, Thrown(one.prompt(battle), roll, one))
            play.pop()
        self.conclude(play)

    def conclude(self, play: Play) -> None:
        battle = play.battle
        for unit in battle.on_table:
            if (lead := total(modifiers(Query(battle, unit), Stat.INITIATIVE))) != unit.lead:
                play.change(unit.key, lead=lead)
        put_in_order(battle, [unit for unit in battle.units.values() if unit.initiative])


def put_in_order(battle: Battle, units: list[Unit]) -> None:
    # Units of one profile stay together, so that the master can roll for them in one go.
    profiles = list(dict.fromkeys(unit.profile for unit in battle.units.values()))
    ready = sorted(units, key=lambda unit: profiles.index(unit.profile))
    battle.order = tuple(unit.key for unit in sorted(ready, key=precedence, reverse=True))
