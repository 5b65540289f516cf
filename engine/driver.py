"""Routes throws to a source of dice: the server's, a seeded one, or a test's script."""

from collections.abc import Callable, Iterable

from engine import game
from engine.core.hooks import OFFERS
from engine.core.steps import Declared, open_prompt, top
from engine.data.battle import Battle
from engine.data.commands import MASTER, Command, Seat, ServerFaces, ServerRoll, Use
from engine.data.events import Event
from engine.data.prompts import Initiative, Throw
from engine.data.setup import Setup
from engine.procedures import offers
from engine.procedures.cards import Draw
from engine.procedures.replies import rollable
from engine.procedures.volley import in_volley

# Given the number of sides, it returns a face.
Die = Callable[[int], int]


class Driver:
    """Gathers several commands into one change. After a refusal it is thrown away."""

    def __init__(self, battle: Battle, die: Die) -> None:
        self.battle = battle
        self.die = die
        self.events: list[Event] = []
        self.inputs: list[Command] = []

    @classmethod
    def start(cls, setup: Setup, die: Die) -> "Driver":
        battle, events = game.start(setup)
        driver = cls(battle, die)
        driver.events += events
        driver._draw()
        return driver

    @property
    def rolled(self) -> bool:
        return any(isinstance(command, ServerFaces) for command in self.inputs)

    def send(self, seat: Seat, commands: Iterable[Command]) -> "Driver":
        for command in commands:
            if isinstance(command, ServerRoll):
                self._roll(seat, command)
            else:
                self._apply(seat, command)
            self._draw()
        return self

    def roll_volley(self) -> "Driver":
        """Rolls declared attacks until they are over, need an answer, or somebody could react."""
        while in_volley(self.battle) and isinstance(open_prompt(self.battle), Throw):
            self._roll(MASTER, ServerRoll())
            if self._could_react():
                break
        return self

    def _could_react(self) -> bool:
        return any(
            isinstance(option.command, Use)
            and OFFERS[option.command.rule].fleeting
            and not option.adds_nothing
            for option in game.allowed(self.battle, MASTER, offers.candidates(self.battle))
        )

    def _apply(self, seat: Seat, command: Command) -> None:
        self.battle, events = game.apply(self.battle, seat, command)
        self.events += events
        self.inputs.append(command)

    def _throw(self, seat: Seat, throw: Throw) -> None:
        self._apply(seat, ServerFaces(tuple(self.die(throw.sides) for _ in range(throw.count))))

    def _draw(self) -> None:
        while isinstance(step := top(self.battle), Draw):
            self._throw(MASTER, step.prompt(self.battle))

    def _roll(self, seat: Seat, command: ServerRoll) -> None:
        prompt = rollable(command, self.battle, seat)
        if isinstance(prompt, Initiative):
            for unit in prompt.seats:
                if command.unit in ("", unit) and seat.runs(unit):
                    self._apply(seat, ServerFaces((self.die(6),), unit))
            return
        self._throw(seat, prompt)
        while not (command.once or isinstance(top(self.battle), Declared)):
            throw = open_prompt(self.battle)
            if not (isinstance(throw, Throw) and seat.runs(*throw.seats)):
                return
            self._throw(seat, throw)
