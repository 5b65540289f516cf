from engine.core.modules import module

SPREAD = module("spread", "SPREAD-1")
