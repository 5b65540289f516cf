"""The rules of the format, with no Django, clock, I/O or source of randomness."""

from engine.game import apply, options, start
from engine.views.battle import view

__all__ = ["apply", "options", "start", "view"]
