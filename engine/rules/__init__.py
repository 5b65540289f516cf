"""The format's content, each piece plugged in through the hooks. Importing one registers it."""

from engine.rules import (
    abilities,
    actions,
    auras,
    classes,
    effects,
    errands,
    escort,
    fighting_first,
    injury,
    modifications,
    prestige,
    reroll,
    scars,
    tactics,
    terrain,
    weapon_abilities,
)
