from engine.core.modules import module

RESERVES = module("reserves", "RES-1")
