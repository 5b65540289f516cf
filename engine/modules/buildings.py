from engine.core.modules import module

BUILDINGS = module("buildings", "BUILD-1")
