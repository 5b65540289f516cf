"""Both sides score game points, which name the winner."""

from engine.core.hooks import BATTLE_BEGAN, ROUND_ENDED
from engine.core.modules import VIEWS, module
from engine.core.play import Play
from engine.modules.groups import GROUP
from engine.modules.off_table.deployment import STARTS_AS, allow_reserves
from engine.modules.open_missions import points, primaries, psionics, recount, views
from engine.procedures.cards import NOT_DRAWN
from engine.procedures.scoring import VICTORY, Victory

OPEN_MISSIONS = module(
    "open_missions", "SCORE-1", primaries.PRIMARY, psionics.BUDGET, points.LEADER, GROUP, STARTS_AS
)

VICTORY.by(OPEN_MISSIONS)(Victory(points.routed, points.totals, points.award, primaries.fought_over))
NOT_DRAWN.by(OPEN_MISSIONS)(psionics.is_psionic)
ROUND_ENDED.on(OPEN_MISSIONS)(primaries.score_no_mans_land)
VIEWS[OPEN_MISSIONS] = views.view_points


@BATTLE_BEGAN.on(OPEN_MISSIONS)
def _begin(play: Play) -> None:
    allow_reserves(play)
    points.count_cards_as_secondaries(play)
    primaries.choose(play)
