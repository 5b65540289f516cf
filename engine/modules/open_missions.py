from engine.core.modules import module

OPEN_MISSIONS = module("open_missions", "SCORE-1")
