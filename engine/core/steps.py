"""A half-finished procedure is a stack of these records. The one on top runs, or asks its prompt."""

from enum import Enum, auto
from typing import ClassVar

from engine.core.play import Play
from engine.data.base import Data
from engine.data.battle import Battle, Pending
from engine.data.commands import Measure, Reply
from engine.data.prompts import Prompt, Throw


class Pause(Enum):
    """A moment at which no attack or other deed is under way, so that a scene may fire."""

    BETWEEN_DEEDS = auto()
    ROUND_BEGINS = auto()
    ROUND_ENDS = auto()


class Step(Data, Pending, frozen=True, tag_field="step"):
    # It is carried out even if the battle is about to end, and may prevent that.
    before_the_end: ClassVar[bool] = False
    # The acting unit's turn ends through it, with no command.
    ends_the_turn: ClassVar[bool] = False
    # What moment it is while this step is next.
    pause: ClassVar[Pause | None] = None
    # It is part of a scene, which the goals wait for.
    scripted: ClassVar[bool] = False

    def waits(self, battle: Battle) -> bool:
        """Whether it needs an answer.

        It is asked again after every interruption, so conditions are checked afresh.
        """
        return False

    def run(self, play: Play) -> None:
        """What happens when it does not wait."""

    def after_a_call_off(self, unit: str) -> "Step":
        """What it becomes when that unit calls off the attack or charge that was to come before it."""
        return self


class Record(Step, frozen=True):
    """What a rule remembers between commands, in `Battle.records`. It is stored by tag, as a step is."""


class Asking(Step, frozen=True):
    # It belongs to the throws before it, which therefore stay open to a re-roll.
    follows: ClassVar[bool] = False
    # No dice are in the air while it waits.
    calm: ClassVar[bool] = False

    def waits(self, battle: Battle) -> bool:
        return True

    def prompt(self, battle: Battle) -> Prompt:
        raise NotImplementedError

    def answer(self, play: Play, reply: Reply) -> None:
        raise NotImplementedError


class Declared(Asking, frozen=True):
    """An attack or a charge that has been named, with no die thrown yet."""

    calm = True

    def prompt(self, battle: Battle) -> Throw:
        raise NotImplementedError

    def measured(self, play: Play, measure: Measure) -> "Declared":
        raise NotImplementedError

    def call_off(self, play: Play) -> None:
        raise NotImplementedError

    def weapons(self, battle: Battle) -> list[str]:
        """The weapons that it could be changed to."""
        return []


def top(battle: Battle) -> Asking | None:
    step = battle.stack[-1] if battle.stack else None
    return step if isinstance(step, Asking) else None


def open_prompt(battle: Battle) -> Prompt | None:
    step = top(battle)
    return step.prompt(battle) if step else None


def interruptible(battle: Battle) -> bool:
    step = top(battle)
    return step is None or step.calm


def pause_in(battle: Battle) -> Pause | None:
    step = battle.stack[-1] if battle.stack else None
    return step.pause if isinstance(step, Step) else Pause.BETWEEN_DEEDS


def kinds(root: type[Step] = Step) -> dict[str, type[Step]]:
    found: dict[str, type[Step]] = {}
    for kind in root.__subclasses__():
        found |= {str(kind.__struct_config__.tag): kind} | kinds(kind)
    return found
