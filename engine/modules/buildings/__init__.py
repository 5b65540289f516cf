"""Buildings that units enter, defend and bring down."""

from engine.modules.buildings import close_quarters, damage, moves, rulings, search, shots, town, view

# Importing a rule registers it.
__all__ = ["close_quarters", "damage", "moves", "rulings", "search", "shots", "town", "view"]
