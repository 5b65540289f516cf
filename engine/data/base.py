from enum import StrEnum

from msgspec import Struct

# The extra values that optional modules ask for, by name. One that is left out has its default.
Traits = tuple[tuple[str, int | str], ...]


class Data(Struct, frozen=True, omit_defaults=True):
    """Immutable, so that states can share their parts. Defaults are part of the stored format."""


class Side(StrEnum):
    SQUAD = "squad"
    ENEMY = "enemy"

    @property
    def other(self) -> "Side":
        return Side.ENEMY if self == Side.SQUAD else Side.SQUAD
