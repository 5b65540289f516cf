"""The format's content, each piece plugged in through the hooks."""

from engine.rules import (
    abilities,
    actions,
    classes,
    effects,
    errands,
    escort,
    injury,
    modifications,
    prestige,
    reroll,
    scars,
    tactics,
    terrain,
)

# Importing a rule registers it.
__all__ = [
    "abilities",
    "actions",
    "classes",
    "effects",
    "errands",
    "escort",
    "injury",
    "modifications",
    "prestige",
    "reroll",
    "scars",
    "tactics",
    "terrain",
]
