"""The script played through. Its dice are set, so a step's name is all that is needed to know the battle."""

from dataclasses import dataclass
from functools import cache

from django.utils.translation import get_language, override

from battles.first_fight.script import Point, Script, Step, read_script
from engine.data.battle import Battle as State
from engine.data.commands import MASTER, Seat, ServerRoll
from engine.data.events import Event
from engine.driver import Driver


@dataclass(frozen=True)
class Moment:
    """The battle as a step opens. `events` led to it from the one before, whose places were `came_from`."""

    script: Script
    name: str
    number: int
    state: State
    events: list[Event]
    places: dict[str, Point]
    came_from: dict[str, Point]

    @property
    def step(self) -> Step:
        return self.script.steps[self.name]

    @property
    def seat(self) -> Seat:
        return Seat(units=(self.script.hero,))


def _play(moment: Moment) -> Driver:
    step, dice = moment.step, list(moment.step.dice)
    driver = Driver(moment.state, lambda _sides: dice.pop(0), own_saves=moment.seat.units)
    driver.send(moment.seat, [ServerRoll(once=True)] if step.once else step.tap).send(MASTER, step.then)
    if dice:
        raise ValueError(f"The step {moment.name} leaves dice unthrown")
    return driver


@cache
def _played(language: str) -> tuple[Moment, ...]:
    with override(language):
        script = read_script()
    driver, places = Driver.start(script.setup, lambda _sides: 1), dict[str, Point]()
    found = []
    for number, (name, step) in enumerate(script.steps.items()):
        found.append(Moment(script, name, number, driver.battle, driver.events, places | step.at, places))
        driver, places = _play(found[-1]), found[-1].places
    return tuple(found)


def moments() -> tuple[Moment, ...]:
    return _played(get_language())


def moment_named(name: str) -> Moment:
    """The first, for a name that the script does not have."""
    return next((moment for moment in moments() if moment.name == name), moments()[0])
