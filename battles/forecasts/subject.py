"""What a forecast plays. There is no Django here, so any process can play it."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from battles import simulation
from battles.forecasts.tally import Tally
from battles.simulation.records import Game, Scenario, Unsimulated
from engine.data.goals import Goal
from engine.data.setup import Setup, Wave
from engine.planning import MOST_ENEMIES, fitted, lack, scaled
from missions.boards.data import Board

# The units in each row of enemies, as the mission has them before they are scaled to a party.
Counts = tuple[int, ...]


class Subject(Struct, frozen=True):
    """What a forecast plays.

    `written` has the party, the unscaled enemies and the primary. Secondaries come from `pool`.
    """

    written: Setup
    written_for: int
    pool: tuple[Goal, ...]
    drawn: int
    board: Board | None

    @property
    def counts(self) -> Counts:
        return tuple(wave.count for wave in self.written.waves)

    @property
    def room(self) -> int:
        return MOST_ENEMIES - len(self.written.allies)

    def rewritten(self, counts: Counts) -> "Subject":
        waves = tuple(replace(wave, count=n) for wave, n in zip(self.written.waves, counts, strict=True))
        return replace(self, written=replace(self.written, waves=waves))

    def waves(self) -> tuple[Wave, ...]:
        """The waves, scaled to this party."""
        return scaled(self.written.waves, self.written_for, len(self.written.party), self.room)

    def table(self) -> Setup:
        """A stage's set-up, before its secondaries are drawn."""
        table = replace(self.written, waves=self.waves())
        return replace(table, goals=tuple(fitted(one, table) for one in table.goals))

    def secondaries(self) -> list[Goal]:
        """The secondaries that a stage could draw."""
        table = self.table()
        return [one for one in self.pool if self.drawn and not lack(one.task, table, len(table.party))]

    def scenario(self, secondaries: list[Goal]) -> Scenario:
        table = self.table()
        return simulation.laid_out(replace(table, goals=(*table.goals, *secondaries)), self.board).scenario

    @property
    def improvised(self) -> bool:
        """Whether the board, a deployment zone, a marker or a building has to be made up."""
        return simulation.laid_out(self.written, self.board).improvised


def _draw(subject: Subject, seed: int, number: int) -> list[Goal]:
    pool = subject.secondaries()
    return Random(f"{seed}:{number}:goals").sample(pool, min(subject.drawn, len(pool)))


def _play(subject: Subject, seed: int, numbers: range) -> Iterator[Game]:
    for number in numbers:
        scenario = subject.scenario(_draw(subject, seed, number))
        yield from simulation.play_many(scenario, seed, range(number, number + 1))


def play(subject: Subject, seed: int, numbers: range) -> Tally:
    """Plays the games with these numbers.

    A game depends on the seed and its own number alone, so the numbers can be split in any way.
    """
    return Tally.of(_play(subject, seed, numbers))


def play_sample(subject: Subject, seed: int) -> Game:
    return simulation.play(subject.scenario(_draw(subject, seed, 0)), seed, record=True)


def unsimulated(subject: Subject) -> list[Unsimulated]:
    return simulation.unsimulated(subject.scenario(subject.secondaries()))
