from engine.data.attached import Attached
from engine.data.base import Data, Traits
from engine.data.dice import ONE, Dice
from engine.data.stats import NO_SAVE

MAGAZINE = 3


class Stats(Data, frozen=True):
    move: int
    strength: int
    toughness: int
    wounds: int
    melee_skill: int
    ballistic_skill: int
    save: int
    invulnerable: int = NO_SAVE


class Weapon(Data, frozen=True):
    """A melee weapon has no range. `rules` holds its abilities and modifications."""

    key: str
    name: str
    range: int = 0
    attacks: Dice = ONE
    damage: Dice = ONE
    ap: int = 0
    strength: int | None = None
    skill: int | None = None
    rules: tuple[Attached, ...] = ()
    shots: int = 0
    reloaded: bool = False
    traits: Traits = ()

    @property
    def ranged(self) -> bool:
        return self.range > 0


# It has no name of its own: pages word it in the reader's language.
BARE_HANDS = Weapon("bare_hands", "")


class Sheet(Data, frozen=True):
    """A PG, an enemy profile or an ally, with base values. `rules` holds scars and prestige."""

    key: str
    name: str
    stats: Stats
    weapons: tuple[Weapon, ...] = ()
    class_: str = ""
    keywords: tuple[str, ...] = ()
    rules: tuple[Attached, ...] = ()
    models: int = 1
    traits: Traits = ()
