from engine.core.modules import Bearer, Trait, module

DISCIPLINE = Trait("discipline", Bearer.UNIT, range(2, 13), 7)
FEARLESS = Trait("fearless", Bearer.UNIT, (0, 1), 0)
FURIOUS = Trait("furious_charge", Bearer.UNIT, (0, 1), 0)

OPEN_ASSAULT = module("open_assault", "ASSAULT-1", DISCIPLINE, FEARLESS, FURIOUS)
