"""The facts of the story (STORY-3). They are worked out afresh, so taking a stage back undoes its own."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.changes import changing, require_unfinished
from campaign.models import Campaign, Mark, Stage
from common.refusals import Refused
from engine.names import folded
from missions.story.services import marks_noted_by

MOST_MARKS = 200


def with_mark(marks: Iterable[str], name: str, *, on: bool) -> list[str]:
    others = [one for one in marks if folded(one) != folded(name)]
    return [*others, name] if on else others


def after(stages: Iterable[Stage], by_hand: Iterable[Mark]) -> tuple[str, ...]:
    """Those that hold after these stages, which are done, and the master's own say."""
    held: list[str] = []
    changes: list[tuple[int, Stage | Mark]] = [(stage.number, stage) for stage in stages]
    changes += [(mark.after_stage, mark) for mark in by_hand]
    for _number, change in sorted(changes, key=lambda pair: pair[0]):
        if isinstance(change, Mark):
            held = with_mark(held, change.name, on=change.on)
            continue
        held = held if change.marks is None else list(change.marks)
        if name := change.story.victory_mark if change.won else change.story.defeat_mark:
            held = with_mark(held, name, on=True)
    return tuple(held)


def results_of(campaign: Campaign) -> list[Stage]:
    """The stages that are done, with no more of each than the story's course needs."""
    needed = ("campaign", "number", "mission", "goal_data", "points", "finale", "marks", "story_data")
    return list(campaign.stages.done().only(*needed))


def holding(campaign: Campaign) -> tuple[str, ...]:
    return after(results_of(campaign), campaign.marks.all())


def known(campaign: Campaign) -> dict[str, bool]:
    """Every mark that the campaign speaks of, and whether it holds."""
    planned_missions, held = list(campaign.planned_missions.select_related("mission")), holding(campaign)
    noted = marks_noted_by([planned.mission for planned in planned_missions])
    asked = campaign.planned_missions.values_list("mark", "mission__scenes__mark")
    names = [
        *(name for pair in asked for name in pair),
        *campaign.marks.values_list("name", flat=True),
        *noted,
        *held,
    ]
    spelt = {folded(name): name for name in names if name}
    return {spelt[key]: spelt[key] in held for key in sorted(spelt)}


def set_mark(campaign: Campaign, name: str, *, on: bool) -> None:
    with changing(campaign):
        require_unfinished(campaign)
        campaign.marks.filter(
            pk__in=[one.pk for one in campaign.marks.all() if folded(one.name) == folded(name)]
        ).delete()
        if campaign.marks.count() >= MOST_MARKS:
            raise Refused(_("A campaign holds %(most)s facts of your own at most.") % {"most": MOST_MARKS})
        campaign.marks.create(name=name, on=on, after_stage=campaign.stages.count())
