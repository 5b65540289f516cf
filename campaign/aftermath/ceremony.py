"""The end of a stage, told one step at a time at the master's pace (CAREER-1, CAREER-6).

Which step is on changes no die and no award: it says only what the screens show.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.changes import changing
from campaign.models import PartySlot, Stage, StagePrize
from campaign.pages import out_of_date
from campaign.stages.points import chapters_opened
from characters.models import Kind

END = "end"


class About(StrEnum):
    # A stage played on paper has no result until the master has ticked it.
    PREPARING = "preparing"
    RESULT = "result"
    OUTCOME = "outcome"
    CHARACTER = "character"
    PRIZE = "prize"
    CHAPTER = "chapter"
    ENDING = "ending"
    FALLEN = "fallen"
    PRESTIGE = "prestige"
    ALL = END


class Step(NamedTuple):
    about: About
    slot: PartySlot | None = None
    prize: StagePrize | None = None
    chapter: int = 0

    @property
    def key(self) -> str:
        if self.prize:
            return self.prize.step
        number = self.slot.number if self.slot else self.chapter
        return f"{self.about}-{number}" if number else self.about.value

    @property
    def one_page(self) -> bool:
        """Whether all the results are open to the master beneath it."""
        return self.about in (About.PREPARING, About.RESULT, About.ALL)

    def __str__(self) -> str:
        if self.about == About.PRESTIGE:
            return _("Prestige for %(character)s") % {"character": self.slot}
        names = {
            About.PREPARING: _("What happened"),
            About.RESULT: _("The result"),
            About.OUTCOME: _("What follows"),
            About.PRIZE: _("A reward"),
            About.CHAPTER: _("A new chapter"),
            About.ENDING: _("The finale"),
            About.FALLEN: _("The fallen"),
            About.ALL: pgettext("after “Next:”", "summary"),
        }
        return str(self.slot or names[self.about])


class Ceremony(NamedTuple):
    steps: list[Step]
    now: Step

    @property
    def before(self) -> Step | None:
        place = self.steps.index(self.now)
        return self.steps[place - 1] if place else None

    @property
    def after(self) -> Step | None:
        return next(iter(self.steps[self.steps.index(self.now) + 1 :]), None)


def _steps(stage: Stage) -> list[Step]:
    """Once it is confirmed, only a finale can be told again."""
    reckoning, steps = stage.status == Stage.Status.RECKONING, []
    slots = stage.campaign.slots.select_related("character")
    if reckoning and stage.form != Stage.Form.EPILOGUE:
        steps += [Step(About.PREPARING)] * (stage.form == Stage.Form.PAPER) + [Step(About.RESULT)]
        steps += [Step(About.OUTCOME)] * bool(stage.outcome)
        steps += [Step(About.CHARACTER, slot) for slot in slots.filter(participants__stage=stage)]
        steps += [Step(About.PRIZE, prize=won) for won in stage.prizes.filter(earned=True)]
        steps += [Step(About.CHAPTER, chapter=number) for number in chapters_opened(stage)]
    if stage.finale:
        somebody_fell = stage.campaign.stages.filter(participants__died=True).exists()
        steps += [Step(About.ENDING)] + [Step(About.FALLEN)] * somebody_fell
    if reckoning or stage.finale:
        honoured = stage.rewards.filter(kind=Kind.PRESTIGE).values("slot")
        steps += [Step(About.PRESTIGE, slot) for slot in slots.filter(pk__in=honoured)]
    return [*steps, Step(About.ALL)]


def ceremony(stage: Stage) -> Ceremony:
    """A step that a correction has taken away gives way to the last."""
    steps = _steps(stage)
    begins = stage.status == Stage.Status.RECKONING and not stage.telling
    now = steps[0] if begins else next((step for step in steps if step.key == stage.telling), steps[-1])
    return Ceremony(steps, now)


def steps_told(stage: Stage) -> Callable[[Step], bool]:
    """Says of any step whether the table has heard it."""
    if stage.status != Stage.Status.RECKONING:
        return lambda _step: stage.status != Stage.Status.FIGHTING
    steps, now = ceremony(stage)
    return steps[: steps.index(now) + 1].__contains__


def tell(stage: Stage, key: str) -> None:
    """Goes to a step by its key, so that a double tap goes on once."""
    with changing(stage.campaign):
        fresh = stage.campaign.stages.filter(pk=stage.pk).exclude(status=Stage.Status.FIGHTING).first()
        if fresh is None or key not in (step.key for step in _steps(fresh)):
            raise out_of_date()
        Stage.objects.filter(pk=stage.pk).update(telling=key)
