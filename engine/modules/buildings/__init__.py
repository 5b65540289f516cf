"""Buildings that units enter, defend and bring down."""

from engine.modules.buildings import town

__all__ = ["town"]
