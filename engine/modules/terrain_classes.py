from engine.core.modules import module
from engine.modules.unit_types import UNIT_TYPE

TERRAIN_CLASSES = module("terrain_classes", "GROUND-1", UNIT_TYPE)
