"""Charges of a fixed length, and what comes with them. Importing each part registers it."""

from engine.modules.open_assault import (
    distance,
    fearless,
    fury,
    intervention,
    overwatch,
    pistols,
    pressing_on,
    view,
)
