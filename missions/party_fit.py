"""Where a mission will not be played as it was written, in words for its master."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.data.goals import LAST_ROUND
from engine.data.setup import HouseRules, Setup
from engine.planning import Lack, lack
from missions.goals import LACKS, in_a_line
from missions.models import Mission
from missions.scenes import script
from missions.services import size_for, table_for

# What `fit` reads of a mission.
PREFETCHED = (
    "waves__profile__weapons",
    "allies__profile__weapons",
    "secondaries",
    "quarry",
    *(f"scenes__{rows}" for rows in script.PREFETCHED),
)
_MOST_NAMED = 5


class Fit(NamedTuple):
    primary: str
    unwinnable: str
    notes: list[str]


def _reason(lacking: Lack, table: Setup, size: int) -> str:
    if lacking == Lack.TIME:
        return _("Battles end after round %(limit)s.") % {"limit": table.house_rules.round_limit}
    if lacking == Lack.CHARACTERS:
        wording = ngettext("The party has %(count)s character.", "The party has %(count)s characters.", size)
        return wording % {"count": size}
    return str(LACKS[lacking])


def _of_the_enemies(table: Setup) -> Iterator[str]:
    primary, limit = table.goals[0], table.house_rules.round_limit
    if primary.written:
        wording = _("With this party, “%(goal)s” asks for %(count)s and not %(written)s.")
        yield wording % {"goal": primary.name, "count": primary.task.count, "written": primary.written}
    if late := [wave.round for wave in table.waves if wave.round > limit]:
        wording = _("The enemies of round %(round)s never arrive: battles end after round %(limit)s.")
        yield wording % {"round": ", ".join(map(str, dict.fromkeys(late))), "limit": limit}


def _of_the_secondaries(mission: Mission, table: Setup, size: int) -> Iterator[str]:
    pool = mission.secondaries.all()
    if pool and not mission.secondaries_drawn:
        yield _("It has secondaries, but draws none. Edit it to say how many.")
        return
    left_out = [(one, lacking) for one in pool if (lacking := lack(one.task, table, size))]
    for one, lacking in left_out[:_MOST_NAMED]:
        wording = _("“%(goal)s” is left out of the draw. %(reason)s")
        yield wording % {"goal": one.name, "reason": _reason(lacking, table, size)}
    if more := len(left_out[_MOST_NAMED:]):
        yield ngettext("So is %(count)s more.", "So are %(count)s more.", more) % {"count": more}
    if (possible := len(pool) - len(left_out)) < mission.secondaries_drawn:
        wording = _("Only %(count)s of the %(written)s secondaries to draw can be drawn.")
        yield wording % {"count": possible, "written": mission.secondaries_drawn}


def fit(mission: Mission, size: int = 0, house_rules: HouseRules | None = None) -> Fit:
    """How a mission fits a party and its house rules. With neither, it says only what holds at any table."""
    size = size or size_for(mission)
    table = table_for(mission, size, house_rules or HouseRules(round_limit=LAST_ROUND))
    unwinnable = ""
    if lack(table.goals[0].task, table) in (Lack.TIME, Lack.ENEMIES):
        wording = _(
            "“%(goal)s” cannot be achieved, since battles end after round %(limit)s. "
            "Change the mission, or the house rules."
        )
        unwinnable = wording % {"goal": mission.primary, "limit": table.house_rules.round_limit}
    primary = in_a_line(table.goals[0], str(mission.quarry or ""), secrets=True)
    return Fit(primary, unwinnable, [*_of_the_enemies(table), *_of_the_secondaries(mission, table, size)])
