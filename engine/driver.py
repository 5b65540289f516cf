"""Routes throws to a source of dice: the server's, a seeded one, or a test's script."""

from collections.abc import Callable, Container, Iterable

from engine import game
from engine.core.hooks import OFFERS
from engine.core.steps import Declared, open_prompt, top
from engine.data.abilities import ABILITY, OWN_CLASS
from engine.data.battle import Battle
from engine.data.commands import MASTER, Command, Seat, ServerFaces, ServerRoll, Use
from engine.data.events import Event
from engine.data.prompts import Initiative, Purpose, Throw
from engine.data.setup import Setup
from engine.procedures import offers
from engine.procedures.attack import Aim
from engine.procedures.cards import Draw
from engine.procedures.charge import DeclaredCharge
from engine.procedures.replies import rollable
from engine.procedures.volley import in_volley

# Given the number of sides, it returns a face.
Die = Callable[[int], int]


class Driver:
    """Gathers several commands into one change. After a refusal it is thrown away.

    Rolling stops short of the saves of the units in `own_saves`, which their players throw.
    """

    def __init__(self, battle: Battle, die: Die, own_saves: Container[str] = ()) -> None:
        self.own_saves = own_saves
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
        seat = self.battle.with_loans(seat)
        for command in commands:
            if isinstance(command, ServerRoll):
                self._roll(seat, command, rollable(command, self.battle, seat))
            else:
                self._keep(command, game.apply(self.battle, seat, command))
            self._draw()
        return self

    def roll(self, prompt: Throw | Initiative) -> None:
        """The master's `ServerRoll`, for whoever has the open prompt in hand."""
        self._roll(MASTER, ServerRoll(), prompt)
        self._draw()

    def roll_volley(self) -> "Driver":
        """Rolls declared attacks until they are over, need an answer, or somebody could react."""
        while in_volley(self.battle) and isinstance(throw := open_prompt(self.battle), Throw):
            self._roll(MASTER, ServerRoll(), throw)
            if self._could_react() or self._is_own_save(open_prompt(self.battle)):
                break
        return self

    def _could_react(self) -> bool:
        step = top(self.battle)
        charging = isinstance(step, DeclaredCharge)
        # An ability may answer each attack of a row, and is offered until that one is rolled.
        aimed = (step.strike.target, step.strike.attacker) if isinstance(step, Aim) else None
        return any(
            isinstance(use := option.command, Use)
            and (
                OFFERS[use.rule].fleeting
                or charging
                or (use.rule in (ABILITY, OWN_CLASS) and aimed == (use.unit, use.target))
            )
            and not option.adds_nothing
            for option in game.allowed(self.battle, MASTER, offers.candidates(self.battle))
        )

    def _is_own_save(self, prompt: object) -> bool:
        saving = (Purpose.SAVE, Purpose.IGNORE)
        return isinstance(prompt, Throw) and prompt.purpose in saving and prompt.unit in self.own_saves

    def _keep(self, command: Command, outcome: game.Transition) -> None:
        self.battle, events = outcome
        self.events += events
        self.inputs.append(command)

    def _throw(self, count: int, sides: int, unit: str = "") -> None:
        faces = ServerFaces(tuple([self.die(sides) for _ in range(count)]), unit)
        self._keep(faces, game.carry_out(self.battle, faces))

    def _draw(self) -> None:
        while isinstance(step := top(self.battle), Draw):
            throw = step.prompt(self.battle)
            self._throw(throw.count, throw.sides)

    def _roll(self, seat: Seat, command: ServerRoll, prompt: Throw | Initiative) -> None:
        if isinstance(prompt, Initiative):
            for unit in prompt.seats:
                if command.unit in ("", unit) and seat.runs(unit):
                    self._throw(1, 6, unit)
            return
        self._throw(prompt.count, prompt.sides)
        while not (command.once or (isinstance(step := top(self.battle), Declared) and not step.follows)):
            throw = open_prompt(self.battle)
            if not (isinstance(throw, Throw) and seat.runs(*throw.seats)) or self._is_own_save(throw):
                return
            self._throw(throw.count, throw.sides)
