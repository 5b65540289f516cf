"""The format's procedures. They ask the hooks, and name no class, scar, tactic or card."""

from engine.procedures import (
    arrivals,
    attack,
    cards,
    charge,
    corrections,
    engagement,
    goals,
    markers,
    movement,
    offers,
    replies,
    rounds,
    turns,
    volley,
)

# Importing a procedure registers its commands.
__all__ = [
    "arrivals",
    "attack",
    "cards",
    "charge",
    "corrections",
    "engagement",
    "goals",
    "markers",
    "movement",
    "offers",
    "replies",
    "rounds",
    "turns",
    "volley",
]
