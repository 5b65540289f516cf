"""Victory points and chapters (CAMP-3)."""

from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from campaign.models import Campaign, Stage

POINTS_TO_A_CHAPTER = 6


class Track(NamedTuple):
    """The campaign's victory points.

    `finale` is how many of the points the last stage gave, once there is one. They open no chapter.
    """

    points: int
    finale: int | None = None

    def after(self, stage: Stage) -> "Track":
        return Track(self.points + stage.points, stage.points if stage.finale else None)

    @property
    def ended(self) -> bool:
        return self.finale is not None

    @property
    def chapter(self) -> int:
        return (self.points - (self.finale or 0)) // POINTS_TO_A_CHAPTER + 1

    @property
    def missing(self) -> int:
        return POINTS_TO_A_CHAPTER - self.points % POINTS_TO_A_CHAPTER

    @property
    def pips(self) -> list[bool]:
        in_this_chapter = self.points - (self.chapter - 1) * POINTS_TO_A_CHAPTER
        return [pip < in_this_chapter for pip in range(POINTS_TO_A_CHAPTER)]


def gain_and_total(stage: Stage, after: Track) -> str:
    if stage.form == Stage.Form.EPILOGUE:
        return _("%(total)s VP in all") % {"total": after.points}
    if not after.points:
        return stage.gain
    return _("%(gain)s, %(total)s in all") % {"gain": stage.gain, "total": after.points}


def track(campaign: Campaign) -> Track:
    sums = campaign.stages.done().aggregate(total=Sum("points"), last=Sum("points", filter=Q(finale=True)))
    return Track(sums["total"] or 0, sums["last"])


def track_before(stage: Stage) -> Track:
    earlier = stage.campaign.stages.filter(number__lt=stage.number)
    return Track(earlier.aggregate(total=Sum("points"))["total"] or 0)


def track_after(stage: Stage) -> Track:
    return track_before(stage).after(stage)


def chapters_opened(stage: Stage) -> range:
    before = track_before(stage)
    return range(before.chapter + 1, before.after(stage).chapter + 1)
