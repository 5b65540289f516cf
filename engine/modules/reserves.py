"""Groups that start off the table. The procedure is in `off_table`, since open missions allow it too."""

from engine.core.hooks import BATTLE_BEGAN
from engine.core.modules import VIEWS, module
from engine.modules.groups import GROUP
from engine.modules.off_table.deployment import AIRBORNE, DEPTH, STARTS_AS, allow_reserves
from engine.modules.off_table.views import view_reserves

RESERVES = module("reserves", "RES-1", GROUP, STARTS_AS, AIRBORNE, DEPTH)

BATTLE_BEGAN.on(RESERVES)(allow_reserves)
VIEWS[RESERVES] = view_reserves
