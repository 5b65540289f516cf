"""The format's content, each piece plugged in through the hooks. Importing one registers it."""

from engine.rules import (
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
    weapon_abilities,
)
