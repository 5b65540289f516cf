from engine.core.modules import Bearer, Trait, module
from engine.modules.unit_types import UNIT_TYPE

AGILITY = Trait("agility", Bearer.UNIT, range(1, 11), 3)
FLEET = Trait("fleet", Bearer.UNIT, (0, 1), 0)

OPEN_MOVEMENT = module("open_movement", "MOVE-1", UNIT_TYPE, AGILITY, FLEET)
