from enum import StrEnum

from msgspec import Struct


class Data(Struct, frozen=True, omit_defaults=True):
    """Immutable, so that states can share their parts. Defaults are part of the stored format."""


class Side(StrEnum):
    SQUAD = "squad"
    ENEMY = "enemy"
