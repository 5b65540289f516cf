"""Running, jump troops and flight. Importing each part registers it."""

from engine.modules.open_movement import flight, grounding, jumping, running, view
