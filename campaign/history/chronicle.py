"""The campaign's story as one seat may read it. The page and the Markdown are both made from this."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from battles import log
from battles.wording import ENDINGS
from campaign.models import Campaign, Part, Reward, Stage
from campaign.stages.points import Track
from engine.data.battle import Ending
from engine.data.commands import Seat


@dataclass(frozen=True)
class Told:
    stage: Stage
    before: Track
    after: Track
    parts: list[Part]
    rewards: list[Reward]
    lines: list[log.Line]

    @property
    def over(self) -> bool:
        return self.stage.status == Stage.Status.DONE

    @property
    def result(self) -> str:
        if not self.over:
            return _("In progress")
        if self.stage.form == Stage.Form.EPILOGUE:
            return _("The campaign is finished.")
        return _("Victory") if self.stage.won else _("Defeat")

    @property
    def ending(self) -> str:
        if self.stage.form == Stage.Form.PAPER:
            return _("Played on paper.")
        if not self.stage.ending:
            return ""
        rounds = _("Rounds played: %(rounds)s.") % {"rounds": self.stage.rounds}
        return f"{ENDINGS[Ending(self.stage.ending)]} {rounds}"

    @property
    def opens_chapter(self) -> bool:
        return self.after.chapter > self.before.chapter

    @property
    def fallen(self) -> list[Part]:
        return [part for part in self.parts if part.died]

    @property
    def turning_points(self) -> list[log.Line]:
        return [line for line in self.lines if line.turning_point]

    @property
    def rounds(self) -> list[list[log.Line]]:
        return [list(lines) for _round, lines in groupby(self.lines, lambda line: line.round)]


def chronicle(campaign: Campaign, seat: Seat) -> list[Told]:
    stages = campaign.stages.select_related("battle")
    told, before = [], Track(0)
    for stage in stages.prefetch_related("parts__place__character", "rewards__place__character"):
        over = stage.status == Stage.Status.DONE
        after = Track(before.points + stage.points) if over else before
        rewards = [reward for reward in stage.rewards.all() if reward.rule and over]
        lines = log.lines(stage.battle, seat) if stage.battle else []
        told.append(Told(stage, before, after, list(stage.parts.all()), rewards, lines))
        before = after
    return told
