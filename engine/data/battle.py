from enum import IntEnum, StrEnum
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.data.attached import Attached, Until
from engine.data.base import Data, Side, Traits
from engine.data.cards import Card
from engine.data.commands import Seat
from engine.data.dice import Roll
from engine.data.goals import Goal
from engine.data.prompts import Throw
from engine.data.scenes import Script
from engine.data.setup import HouseRules, Marker, Wave
from engine.data.sheet import Sheet
from engine.data.unit import Unit


class Phase(IntEnum):
    ACTION = 0
    MOVE = 1
    SHOOT = 2
    CHARGE = 3
    FIGHT = 4
    END = 5


class Ending(StrEnum):
    WIPED_OUT = "wiped_out"
    ROUND_LIMIT = "round_limit"
    CALLED = "called"
    LEFT = "left"
    DECIDED = "decided"
    GIVEN_UP = "given_up"
    ROUTED = "routed"
    SCENE = "scene"


class Turn(Data, frozen=True):
    """The open turn.

    `phase` is the earliest one still open. `spent` holds what may be done only once in a turn. `lapsed` and
    `nerve` are what the unit lost as the turn opened, in case a tied unit goes first after all.
    """

    unit: str
    phase: Phase = Phase.ACTION
    begun: bool = False
    moved: bool = False
    evaded: str = ""
    charged: bool = False
    spent: tuple[str, ...] = ()
    lapsed: tuple[tuple[str, Attached], ...] = ()
    nerve: bool | None = None


class Pending:
    """A step, or a rule's record. Not a struct, so that snapshots can find each kind by its tag."""

    __slots__ = ()


P = TypeVar("P", bound=Pending)


class Thrown(Data, frozen=True):
    """A throw that can still be re-rolled. A result given alone has no roll, and is asked for again."""

    throw: Throw
    roll: Roll | None = None
    step: Pending | None = None
    before: "Battle | None" = None


class Opening(Data, frozen=True):
    """A reaction that `unit` may still make against `enemy`."""

    rule: str
    unit: str
    enemy: str


class Running(Data, frozen=True):
    """A card in play. It takes effect in round `starts`; `owner` is the unit that played it, if one did.

    An ability in use is one too, and has its `rule`. An area may lie `around` its owner. With no master to
    place it, it lies where the unit `centre` stood as it was played.
    """

    key: str
    card: Card
    starts: int
    owner: str = ""
    target: str = ""
    weapon: str = ""
    profile: str = ""
    until: Until | None = None
    struck: bool = False
    rule: str = ""
    around: bool = False
    centre: str = ""

    def due(self, round_: int) -> bool:
        return round_ >= self.starts and (self.card.repeats or not self.struck)


class Cards(Data, frozen=True):
    """The master's cards. The piles hold positions in `all`. The deck has no order: each draw is a throw."""

    all: tuple[Card, ...] = ()
    deck: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()
    discards: tuple[int, ...] = ()
    running: tuple[Running, ...] = ()
    played: int = 0
    drawn_in_round: int = 0


class Battle(Struct, omit_defaults=True):
    """The whole state. `apply` works on a copy, and never changes the one that it is given."""

    house_rules: HouseRules
    units: dict[str, Unit] = field(default_factory=dict)
    profiles: tuple[Sheet, ...] = ()
    waves: tuple[Wave, ...] = ()
    rules: tuple[Attached, ...] = ()
    goals: tuple[Goal, ...] = ()
    markers: tuple[Marker, ...] = ()
    cards: Cards = Cards()
    round: int = 0
    order: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    turn: Turn | None = None
    engaged: tuple[tuple[str, str], ...] = ()
    revealed: tuple[str, ...] = ()
    stack: tuple[Pending, ...] = ()
    thrown: tuple[Thrown, ...] = ()
    openings: tuple[Opening, ...] = ()
    ending: Ending | None = None
    events_told: int = 0
    skirmish: bool = False
    traits: Traits = ()
    records: tuple[Pending, ...] = ()
    # They are out of play, and out of `markers`, until the master reveals them.
    secret_markers: tuple[Marker, ...] = ()
    hurt_in_round: int = 0
    ended_between_rounds: bool = False
    # The units that have ever lurked.
    lurkers: tuple[str, ...] = ()
    # Each character, with the unit that its player was given to run.
    lent: tuple[tuple[str, str], ...] = ()
    # The abilities that hidden enemies have been seen to use, by `ability_key`.
    witnessed: tuple[str, ...] = ()
    script: Script | None = None
    automatic: bool = False
    stand_in: bool = False

    def copy(self) -> "Battle":
        return replace(self, units=dict(self.units))

    @property
    def rounds_over(self) -> int:
        whole = self.ended_between_rounds or self.ending == Ending.ROUND_LIMIT
        return self.round if whole else max(0, self.round - 1)

    def decides_for_itself(self, side: Side) -> bool:
        return side == Side.ENEMY and (self.skirmish or self.automatic)

    @property
    def party(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.character]

    @property
    def on_table(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.in_play]

    @property
    def acting(self) -> Unit | None:
        return self.units[self.turn.unit] if self.turn else None

    @property
    def to_act(self) -> list[Unit]:
        """The units that have yet to end their turn in this round, the acting one first."""
        return [self.units[key] for key in self.order if key not in self.done and self.units[key].takes_turns]

    @property
    def next_number(self) -> int:
        return 1 + max((unit.number for unit in self.units.values()), default=0)

    def forces(self, side: Side) -> list[Unit]:
        """What a side has left, reserves included."""
        return [unit for unit in self.units.values() if unit.side == side and unit.in_battle]

    def turn_of(self, unit: Unit) -> Turn | None:
        return self.turn if self.turn and self.turn.unit == unit.key else None

    def foes(self, unit: Unit) -> list[Unit]:
        """Those that it could aim at, which a lurker is not."""
        units = self.units.values()
        return [other for other in units if other.side != unit.side and other.in_play and not other.lurking]

    def friends(self, unit: Unit) -> list[Unit]:
        return [other for other in self.on_table if other.side == unit.side and other.key != unit.key]

    def engaged_with(self, key: str) -> list[str]:
        return [b if a == key else a for a, b in self.engaged if key in (a, b)] if self.engaged else []

    def knows(self, seat: Seat, key: str) -> bool:
        """Whether the seat may know that this unit exists."""
        return seat.master or key not in self.units or not self.units[key].lurking

    def as_known_to(self, seat: Seat) -> "Battle":
        """Without its lurkers, for views that would otherwise count them. It cannot be played on."""
        if seat.master or not self.lurkers:
            return self
        units = {key: unit for key, unit in self.units.items() if not unit.lurking}

        def known(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in keys if key in units)

        return replace(
            self,
            units=units,
            order=known(self.order),
            done=known(self.done),
            turn=self.turn if self.turn and self.turn.unit in units else None,
            markers=tuple(replace(marker, near=known(marker.near)) for marker in self.markers),
        )

    def is_hidden(self, key: str) -> bool:
        """Whether its values are still a secret."""
        unit = self.units.get(key)
        return unit is not None and unit.side == Side.ENEMY and unit.profile not in self.revealed

    @property
    def loans(self) -> dict[str, str]:
        """The units that players run, by their dead characters. A loan ends if the dead come back."""
        fallen = {unit.key for unit in self.party if not unit.alive} if self.lent else ()
        return {
            character: unit for character, unit in self.lent if character in fallen and unit in self.units
        }

    def with_loans(self, seat: Seat) -> Seat:
        lent = [unit for character, unit in self.loans.items() if character in seat.units]
        return replace(seat, units=tuple(dict.fromkeys([*seat.units, *lent]))) if lent else seat

    def shows(self, seat: Seat, key: str) -> bool:
        """Whether the seat may see this unit's values."""
        return (
            seat.master or not self.is_hidden(key) or (bool(self.lent) and key in self.with_loans(seat).units)
        )

    def known_abilities(self, seat: Seat, unit: Unit) -> list[Attached]:
        if not unit.abilities or self.shows(seat, unit.key):
            return unit.abilities
        return [held for held in unit.abilities if unit.ability_key(held) in self.witnessed]

    def record(self, blank: P) -> P:
        """The one record of that kind, or `blank` until one is kept."""
        return next((kept for kept in self.records if isinstance(kept, type(blank))), blank)

    def marker(self, key: str) -> Marker | None:
        return next((marker for marker in self.markers if marker.key == key), None)

    def profile(self, key: str) -> Sheet | None:
        return next((sheet for sheet in self.profiles if sheet.key == key), None)
