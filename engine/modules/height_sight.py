from engine.core.modules import Bearer, Trait, module
from engine.modules.unit_types import UNIT_TYPE

HEIGHT = Trait("sight_height", Bearer.UNIT, range(7), 0, open=True)
HEIGHT_SIGHT = module("height_sight", "SIGHT-1", UNIT_TYPE, HEIGHT)
