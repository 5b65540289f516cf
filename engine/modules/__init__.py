"""House-rule modules, all off by default. Importing one registers it, and pages list them in this order."""

# ruff: noqa: I001
from engine.modules import nearest_first, spread
from engine.modules import height_sight, open_movement, open_assault, open_missions
from engine.modules import terrain_classes, buildings, reserves, battlegroups
