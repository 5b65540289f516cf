"""The players' briefing is built from what is public alone. The master's adds its secrets to that."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import prose
from common.escaping import fragment
from common.paging import chunks
from common.paper import Pdf, typeset_parts, weight
from engine.data.goals import Goal
from engine.data.scenes import Show
from engine.data.setup import HouseRules, Setup
from engine.data.sheet import Sheet
from engine.views.goals import GoalView
from missions.boards.data import Board, board_of
from missions.boards.drawing import draw
from missions.goals import deadline_of, describe, describe_beforehand, describe_goal
from missions.models import SECONDARY_POINTS, Mission
from missions.needs.gathering import Needs, needs_of_mission
from missions.needs.words import lines_of
from missions.printing import enemies
from missions.scenes.script import handouts_of, script_of
from missions.services import secondaries_for, size_for, table_for
from missions.story import words as prizes
from missions.story.data import MissionStory
from rulebook.extras.display import in_use
from rulebook.extras.traits import MISSION, Modules
from rulebook.scenes import sentences_of

TEMPLATE = Path(__file__).with_name("briefing.typ")
# Some 300 secondaries. The rest of a larger pool follows the briefing.
_POOL_WEIGHT = 100_000


def _goal(goal: Goal | GoalView, asks: str) -> dict[str, object]:
    return {
        "name": goal.name,
        "text": goal.text,
        "points": _("%(points)s VP") % {"points": goal.points},
        "terms": [term for term in (asks, deadline_of(goal.task)) if term],
    }


def _typeset(data: dict[str, Any], board: Board | None, *, secrets: bool) -> Pdf:
    files = {"map.svg": draw(board, secrets=secrets, columns=2).encode()} if board else {}
    words = {
        "reader": _("Briefing, for the master only") if secrets else _("Briefing"),
        "primary": _("Primary goal"),
        "secondaries": _("Secondary missions"),
        "needs": _("What you need"),
    }
    first, *others = chunks(data["secondaries"], weight, _POOL_WEIGHT)
    sequel: dict[str, Any] = data | {"words": words, "text": [], "primary": [], "secrets": None, "map": False}
    parts = [data | {"words": words, "secondaries": first, "map": bool(board)}]
    parts += [sequel | {"secondaries": some, "needs": []} for some in others]
    return typeset_parts(TEMPLATE, parts, files | enemies.modules())


def print_briefing(
    title: str,
    text: str,
    goals: Iterable[tuple[Goal | GoalView, str]],
    board: Board | None,
    needs: Needs | None,
    lines: int = 0,
) -> Pdf:
    """For the players, each goal with what it asks. It leaves `lines` for secondaries not yet drawn."""
    listed = list(goals)
    data: dict[str, object] = {
        "title": title,
        "text": prose.for_print(text),
        "primary": [_goal(goal, asks) for goal, asks in listed if goal.primary],
        "secondaries": [_goal(goal, asks) for goal, asks in listed if not goal.primary],
        "draw": _how_many_drawn(lines),
        "lines": lines,
        "needs": lines_of(needs) if needs else [],
        "secrets": None,
    }
    return _typeset(data, board, secrets=False)


def _how_many_drawn(count: int) -> str:
    wording = ngettext("%(count)s is drawn at the table", "%(count)s are drawn at the table", count)
    return wording % {"count": count} if count else ""


def print_for_players(
    mission: Mission, party: tuple[Sheet, ...] = (), house_rules: HouseRules | None = None
) -> Pdf:
    size = size_for(mission, party)
    table = table_for(mission, size, house_rules or HouseRules())
    goals = [(goal, describe_beforehand(goal, table)) for goal in table.goals]
    lines = min(mission.secondaries_drawn, len(secondaries_for(mission, table, size)))
    needs = needs_of_mission(mission, party, house_rules, secrets=False)
    return print_briefing(mission.name, mission.briefing, goals, board_of(mission), needs, lines)


def _scenes(setup: Setup, handouts: Mapping[str, str]) -> list[dict[str, object]]:
    """A master who plays on paper fires them by hand, and reads their texts out."""
    return [
        sentence._asdict() | {"texts": [(one.title, prose.for_print(handouts[one.handout])) for one in shows]}
        for scene, sentence in zip(setup.scenes, sentences_of(setup), strict=True)
        for shows in [[one for one in scene.deeds if isinstance(one, Show) and one.handout in handouts]]
    ]


def _outcomes(story: MissionStory) -> list[tuple[str, object]]:
    """What a master who plays on paper reads out at the end, and gives."""
    texts = [(_("If we win"), story.victory), (_("If we lose"), story.defeat)]
    for prize in story.prizes:
        title = f"{prizes.name_of(prize)} · {prizes.how_it_is_earned(prize)}"
        texts.append((title, f"{prize.text}\n\n{fragment(prizes.what_it_does(prize))}"))
    return [(title, prose.for_print(text)) for title, text in texts if text]


def _secrets(mission: Mission, setup: Setup, size: int, modules: Modules) -> dict[str, object]:
    names = {sheet.key: sheet.name for sheet in setup.profiles}
    party = ngettext("For %(count)s character", "For %(count)s characters", size) % {"count": size}
    forces = ((_("Enemies"), setup.profiles), (_("Allies"), setup.allies))
    extras = " · ".join(one.name for one in in_use(MISSION, mission.traits, modules))
    lurks = f" ({_('lurking')})"
    return {
        "notes": (_("Secret notes"), prose.for_print("\n\n".join(filter(None, [mission.notes, extras])))),
        "outcomes": _outcomes(mission.story),
        "deck": (_("Stratagem deck"), mission.deck.name if mission.deck else ""),
        "arrivals": (_("Enemy numbers"), party if mission.written_for else ""),
        "waves": [
            (
                _("Round %(round)s") % {"round": wave.round},
                f"{wave.count} × {names[wave.profile]}{lurks * wave.lurking}",
            )
            for wave in setup.waves
        ],
        "scenes": (_("Scenes"), _scenes(setup, handouts_of(script_of(mission)))),
        "forces": [
            (title, [enemies.profile(one, modules) for one in sheets]) for title, sheets in forces if sheets
        ],
    }


def print_for_master(
    mission: Mission,
    party: tuple[Sheet, ...] = (),
    modules: Modules = (),
    house_rules: HouseRules | None = None,
) -> Pdf:
    """The enemies are counted for `party` or, with none, as they were written."""
    size = size_for(mission, party)
    setup = table_for(mission, size, house_rules or HouseRules())
    primary = setup.goals[0]
    pool = secondaries_for(mission, setup, size) if mission.secondaries_drawn else []
    data: dict[str, object] = {
        "title": mission.name,
        "text": prose.for_print(mission.briefing),
        "primary": [_goal(primary, describe_goal(primary, str(mission.quarry or ""), secrets=True))],
        "secondaries": [
            _goal(Goal("", one.name, SECONDARY_POINTS, one.text, task=one.task), describe(one.task))
            for one in pool
        ],
        "draw": _how_many_drawn(min(mission.secondaries_drawn, len(pool))),
        "lines": 0,
        "needs": lines_of(needs_of_mission(mission, party, house_rules, secrets=True)),
        "secrets": _secrets(mission, setup, size, modules),
    }
    return _typeset(data, board_of(mission), secrets=True)
