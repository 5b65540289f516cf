"""Victory points and chapters (CAMP-3)."""

from typing import NamedTuple

from django.db.models import Sum

from campaign.models import Campaign, Stage

POINTS_TO_A_CHAPTER = 6


class Track(NamedTuple):
    points: int

    @property
    def chapter(self) -> int:
        return self.points // POINTS_TO_A_CHAPTER + 1

    @property
    def missing(self) -> int:
        return POINTS_TO_A_CHAPTER - self.points % POINTS_TO_A_CHAPTER

    @property
    def pips(self) -> list[bool]:
        return [pip < self.points % POINTS_TO_A_CHAPTER for pip in range(POINTS_TO_A_CHAPTER)]


def track(campaign: Campaign) -> Track:
    return Track(campaign.stages.done().aggregate(total=Sum("points"))["total"] or 0)


def track_before(stage: Stage) -> Track:
    earlier = stage.campaign.stages.filter(number__lt=stage.number)
    return Track(earlier.aggregate(total=Sum("points"))["total"] or 0)


def track_after(stage: Stage) -> Track:
    return Track(track_before(stage).points + stage.points)
