from engine.core.modules import module

NEAREST_FIRST = module("nearest_first", "NEAR-1")
