"""What the templates of the ceremony are given, on a member's page or on the shared screen."""

from typing import Any

from campaign.aftermath.ceremony import ceremony
from campaign.aftermath.finale import finale
from campaign.aftermath.rows import rows
from campaign.models import Member, Stage
from campaign.stages.points import track_after, track_before
from engine.data.battle import Ending
from rulebook.log_lines import ENDINGS


def how_it_ended(stage: Stage) -> str:
    """That the master called the end tells nothing."""
    return str(ENDINGS[Ending(stage.ending)]) if stage.ending not in ("", Ending.CALLED) else ""


def telling(stage: Stage, member: Member | None) -> dict[str, Any]:
    told, party = ceremony(stage), rows(stage, member)
    before, after = track_before(stage), track_after(stage)
    return {
        "stage": stage,
        "ceremony": told,
        "rows": party,
        "spotlit": next((row for row in party if row.slot == told.now.slot), None),
        "finale": finale(stage.campaign, "" if member else stage.campaign.screen) if stage.finale else None,
        "ending": how_it_ended(stage),
        "reckoning": stage.status == Stage.Status.RECKONING,
        "track": after,
        "new_chapter": after.chapter > before.chapter,
    }
