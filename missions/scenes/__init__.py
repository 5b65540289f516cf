"""A mission's scenes: stored, edited, and turned into the engine's."""
