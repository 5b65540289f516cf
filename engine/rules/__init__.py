"""The format's content, each piece plugged in through the hooks. Importing one registers it."""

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
