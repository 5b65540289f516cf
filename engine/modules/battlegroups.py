from engine.core.modules import module

BATTLEGROUPS = module("battlegroups", "GROUP-1")
