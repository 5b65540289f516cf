from enum import StrEnum

from msgspec.structs import asdict

from engine.data.effects import Flaw, require
from engine.data.powers import MOST_ROUNDS, Power


class CardKind(StrEnum):
    MODIFIER = "modifier"
    ENVIRONMENTAL = "environmental"
    AREA = "area"
    PSIONIC = "psionic"
    TIMED = "timed"


class Timing(StrEnum):
    ANY = "any"
    ROUND_START = "round_start"
    ENEMY_TURN = "enemy_turn"
    SQUAD_TURN = "squad_turn"
    ATTACK = "attack"


class Card(Power, frozen=True):
    """A stratagem. With no effects it is a reminder with a timer."""

    kind: CardKind = CardKind.MODIFIER
    timing: Timing = Timing.ANY
    from_round: int = 1

    def __post_init__(self) -> None:
        require(1 <= self.from_round <= MOST_ROUNDS, Flaw.ROUNDS)
        super().__post_init__()

    @classmethod
    def of(cls, power: Power) -> "Card":
        """Whatever is in play lies on the table as a card."""
        return power if isinstance(power, Card) else cls(**asdict(power))
