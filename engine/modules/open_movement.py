from engine.core.modules import module

OPEN_MOVEMENT = module("open_movement", "MOVE-1")
