from engine.core.modules import module

HEIGHT_SIGHT = module("height_sight", "SIGHT-1")
