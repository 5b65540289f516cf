"""The roll for who goes first."""

from msgspec.structs import replace

from engine.core.modules import Bearer, Trait
from engine.core.play import Play
from engine.core.steps import Asking, Record, Step
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Answer, Reply
from engine.data.events import Open, event
from engine.data.prompts import Due, Question, Topic
from engine.data.unit import Reason, Unit
from engine.modules.groups import keys_of, seats_of
from engine.procedures.initiative import RollInitiative

# It is open, since the roll and the size of the hand would tell it anyway.
COMMAND = Trait("command_value", Bearer.UNIT, range(7), 1, open=True)
_OUTRIGHT = 6
_TIED = event("battlegroups.tie", Open())
_WENT_FIRST = {side: event(f"battlegroups.{side}_first", Open()) for side in Side}


class Activations(Record, frozen=True, tag="group_activations"):
    """The groups activated in this round, in order, and the side whose turn comes next."""

    groups: tuple[str, ...] = ()
    due: Side = Side.SQUAD


def opposing(side: Side) -> Side:
    return Side.ENEMY if side == Side.SQUAD else Side.SQUAD


def _command_of(unit: Unit) -> int:
    return COMMAND.read(unit.traits) if unit.in_play else 0


def best_command(battle: Battle, side: Side) -> int:
    return max(map(_command_of, battle.forces(side)), default=0)


def _goes_first(play: Play, side: Side) -> None:
    play.keep(replace(play.battle.record(Activations()), due=side))
    play.tell(_WENT_FIRST[side])


class FirstOrLast(Asking, frozen=True, tag="group_first_or_last"):
    calm = True

    winner: Side

    def waits(self, battle: Battle) -> bool:
        return not battle.decides_for_itself(self.winner)

    def run(self, play: Play) -> None:
        _goes_first(play, self.winner)

    def prompt(self, battle: Battle) -> Question:
        seats, rule = seats_of(battle, self.winner), f"battlegroups.{self.winner.value}_chooses"
        choices = ("battlegroups.first", "battlegroups.last")
        return Question(Topic.RULE, "", seats, likely=0, rule=rule, choices=choices)

    def answer(self, play: Play, reply: Reply) -> None:
        _goes_first(play, self.winner if reply == Answer(0) else opposing(self.winner))


class CommandRoll(RollInitiative, frozen=True, tag="group_command_roll"):
    """One side's roll for who goes first.

    Each commander's die is its `initiative` until both are in, so that Reroll works as it always does.
    """

    commanders: tuple[str, ...] = ()

    def conclude(self, play: Play) -> None:
        scores = {}
        for unit in map(play.unit, self.commanders):
            command = best_command(play.battle, unit.side)
            scores[unit.side] = (
                (True, 0) if unit.initiative == _OUTRIGHT else (False, unit.initiative + command)
            )
            play.change(unit.key, initiative=0)
        if scores[Side.SQUAD] == scores[Side.ENEMY]:
            play.tell(_TIED)
            play.push(CallCommanders())
        else:
            play.push(FirstOrLast(max(scores, key=scores.__getitem__)))


class CallCommanders(Step, frozen=True, tag="group_call_commanders"):
    def run(self, play: Play) -> None:
        forces = [play.battle.forces(side) for side in Side]
        if all(forces):
            keys = keys_of(max(units, key=_command_of) for units in forces)
            play.push(CommandRoll(tuple(Due((key,), (Reason.FIRST,)) for key in keys), commanders=keys))
