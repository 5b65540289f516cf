from django.db import transaction
from django.utils.translation import gettext as _

from engine.planning import Lack
from missions.boards.data import Board, Crate, Objective, encode
from missions.models import MOST_MARKERS, Mission
from missions.services import primary_lacks
from stratagems.owned import Refused, Stale


def _count_markers(mission: Mission, board: Board) -> None:
    """A board with no objectives, or no crates, leaves that number of the mission's alone."""
    objectives, crates = board.count(Objective), board.count(Crate)
    if max(objectives, crates) > MOST_MARKERS:
        wording = _("A mission has at most %(most)s objectives and %(most)s crates.")
        raise Refused(wording % {"most": MOST_MARKERS})
    mission.objectives, mission.crates = objectives or mission.objectives, crates or mission.crates
    reasons = {
        Lack.OBJECTIVES: _(
            "“%(goal)s” needs more objectives than the board has. Add some, or change the goal."
        ),
        Lack.CRATES: _("“%(goal)s” needs more crates than the board has. Add some, or change the goal."),
    }
    lacking = primary_lacks(mission, list(mission.waves.all()), list(mission.allies.all()))
    if lacking in reasons:
        raise Refused(reasons[lacking] % {"goal": mission.primary})


@transaction.atomic
def save_board(mission: Mission, board: Board | None, revision: int) -> Mission:
    """Returns the mission as saved, and leaves the one given as it was. None removes the board."""
    fresh = Mission.objects.filter(pk=mission.pk, revision=revision).first()
    if fresh is None:
        raise Stale
    if board:
        _count_markers(fresh, board)
    fresh.board = encode(board) if board else ""
    fresh.save_over(revision)
    return fresh
