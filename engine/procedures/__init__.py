"""The format's procedures. They ask the hooks, and name no class, scar, tactic or card.

Importing one registers its commands.
"""

from engine.procedures import (
    arrivals,
    attack,
    cards,
    charge,
    corrections,
    counts,
    engagement,
    goals,
    loans,
    markers,
    movement,
    offers,
    replies,
    rounds,
    scenes,
    splitting,
    turns,
    volley,
)
