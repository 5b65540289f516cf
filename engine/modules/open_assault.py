from engine.core.modules import module

OPEN_ASSAULT = module("open_assault", "ASSAULT-1")
