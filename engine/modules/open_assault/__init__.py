"""Charges of a fixed length, and what comes with them."""

from engine.modules.open_assault.traits import OPEN_ASSAULT

__all__ = ["OPEN_ASSAULT"]
