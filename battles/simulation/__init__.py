"""Bots play a mission on its board with the real engine. There is no Django here."""

from battles.simulation.games import play, play_many, unsimulated
from battles.simulation.layout import laid_out

__all__ = ["laid_out", "play", "play_many", "unsimulated"]
