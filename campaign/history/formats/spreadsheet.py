"""The events, and the results that the master confirmed, as CSV."""

from collections.abc import Iterator

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from battles.spreadsheet import Row, faces, row_of, write_logs
from campaign.history.chronicle import Chronicle, Progress, StageStory
from campaign.history.formats import wording
from campaign.models import Reward
from common.escaping import cell
from rulebook.extras.display import names_of


def _of_stage(told: StageStory) -> list[object]:
    stage = told.stage
    return [
        told.before.chapter,
        stage.number,
        cell(stage.name),
        localdate(stage.started_at),
        names_of(told.modules),
    ]


def _award(round_: int, reward: Reward) -> Row:
    source = _("server’s dice") if reward.by_server else _("real dice")
    return Row(
        round_,
        f"stage_{reward.kind}",
        str(reward.slot),
        weapon=reward.weapon_name,
        throw=reward.kind_name if reward.faces else "",
        dice=faces(reward.faces) if reward.faces else "",
        source=source if reward.faces else "",
        description=wording.reward(reward),
    )


def _results(told: StageStory) -> Iterator[Row]:
    """No battle's event has their codes, so nothing is counted twice."""
    stage, round_ = told.stage, told.stage.rounds
    for goal in stage.known_goals:
        code, points = ("stage_goal_achieved", goal.points) if goal.done else ("stage_goal_missed", 0)
        yield Row(round_, code, amount=points, description=wording.goal(goal))
    for participant in told.participants:
        code, fate = (
            ("stage_death", _("Fell in this stage"))
            if participant.died
            else ("stage_survival", _("Survived"))
        )
        yield Row(round_, code, str(participant), description=f"{participant}: {fate}")
    yield from (_award(round_, reward) for reward in told.rewards)
    summary = " · ".join(filter(None, [told.result, told.ending, wording.points(told)]))
    yield Row(round_, "stage_points", amount=stage.points, description=summary)


def _rows(told: StageStory) -> Iterator[Row]:
    yield from map(row_of, told.lines())
    if told.over:
        yield from _results(told)


def write(book: Chronicle, progress: Progress) -> bytes:
    heads = [_("Chapter"), _("Stage"), _("Mission"), _("Date")]
    if any(told.modules for told in book.stages):
        heads.append(_("Optional modules"))
    return write_logs(heads, ((_of_stage(told)[: len(heads)], _rows(told)) for told in book.paced(progress)))
