"""From reserve to readied by a roll, and from readied to the table in the group's turn."""

from engine.core.hooks import CALLED_UP, INITIATIVE_SETTLED, TURN_BEGAN, Family, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.core.steps import Asking
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle
from engine.data.commands import Answer, Reply
from engine.data.events import Kind, Open, event
from engine.data.prompts import Purpose, Question, Throw, Topic
from engine.data.unit import Reserve, Unit
from engine.modules.groups import group_of, grouped, keys_of

# The battle holds it once a module has allowed reserves.
RESERVE_ROLL = rule("reserve_roll", "RES-2", Family.OTHER, module="reserves")
FROM_RESERVE = rule("from_reserve", "RES-4", Family.CONDITION, module="reserves")
ENTERS = "reserves.enters"
_CHOICES = ("reserves.holds_back", "reserves.comes_on")
_READIED = event("reserves.readied", Open("units"))
_HELD_BACK = event("reserves.held_back", Open("units"))


def keeps_reserves(battle: Battle) -> bool:
    return Attached(RESERVE_ROLL) in battle.rules


def needed(round_: int) -> int:
    return max(2, 5 - round_)


def companions(battle: Battle, unit: Unit) -> list[Unit]:
    """The units of its group that are placed as it is, itself included."""
    alike = (other for other in battle.forces(unit.side) if other.reserve == unit.reserve)
    return [other for other in alike if group_of(other) == group_of(unit)]


def groups_in(battle: Battle, reserve: Reserve | None) -> list[list[Unit]]:
    return grouped(unit for unit in battle.units.values() if unit.in_battle and unit.reserve == reserve)


class ReserveRoll(Test, frozen=True, tag="reserve_roll"):
    def waits(self, battle: Battle) -> bool:
        unit = battle.units[self.unit]
        return unit.reserve == Reserve.WAITING and bool(companions(battle, unit))

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, needed(battle.round), RESERVE_ROLL)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if passed:
            keys = keys_of(companions(play.battle, play.unit(self.unit)))
            for key in keys:
                play.change(key, reserve=Reserve.READIED)
            play.tell(_READIED, units=keys)


@INITIATIVE_SETTLED.on(RESERVE_ROLL)
def _roll_for_reserves(play: Play) -> None:
    play.push(*(ReserveRoll(group[0].key) for group in groups_in(play.battle, Reserve.WAITING)))


def _come_on(play: Play, unit: Unit) -> None:
    keys = keys_of(companions(play.battle, unit))
    for key in keys:
        play.change(key, reserve=None)
        play.attach(key, Attached(FROM_RESERVE, until=Until(Moment.ROUND_END)))
    play.tell(Kind.ARRIVED, units=keys, rule=FROM_RESERVE)
    TURN_BEGAN.fire(play, unit.key, play.battle.round)


class Entering(Asking, frozen=True, tag="reserve_entering"):
    calm = True

    unit: str

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].alive

    def prompt(self, battle: Battle) -> Question:
        seats = keys_of(companions(battle, battle.units[self.unit]))
        return Question(Topic.RULE, self.unit, seats, rule=ENTERS, choices=_CHOICES)

    def answer(self, play: Play, reply: Reply) -> None:
        battle, unit = play.battle, play.unit(self.unit)
        if reply == Answer(1):
            _come_on(play, unit)
            return
        keys = keys_of(companions(battle, unit))
        battle.done += tuple(key for key in keys if key != unit.key and key not in battle.done)
        play.tell(_HELD_BACK, units=keys)


@CALLED_UP.on(RESERVE_ROLL)
def _called_up(play: Play, unit: Unit, _held: Attached, _round: int) -> None:
    battle = play.battle
    # A skirmish's leader could otherwise outlast a card from off the table.
    leads = battle.skirmish and any(one.character for one in companions(battle, unit))
    if leads or battle.decides_for_itself(unit.side):
        _come_on(play, unit)
    else:
        play.push(Entering(unit.key))
