from engine.core.modules import module

TERRAIN_CLASSES = module("terrain_classes", "GROUND-1")
