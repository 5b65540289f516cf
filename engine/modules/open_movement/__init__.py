"""Running, jump packs and flight."""

from engine.modules.open_movement.traits import OPEN_MOVEMENT

__all__ = ["OPEN_MOVEMENT"]
