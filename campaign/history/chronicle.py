"""The campaign's story as one seat may read it. The pages and every export are made from this."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from battles import log
from campaign.aftermath.telling import how_it_ended
from campaign.history import corrections, moments, plots, tallies
from campaign.history.careers import Standing, standing
from campaign.models import Campaign, Participant, PartySlot, Reward, Stage
from campaign.stages.points import Track, gain_and_total
from common import prose
from engine.data.commands import Seat
from engine.views.events import EventView
from rulebook.extras.display import played_with

# Hears how far an export has come, from 0 to 1.
Progress = Callable[[float], object]


@dataclass(frozen=True)
class StageStory:
    stage: Stage
    before: Track
    after: Track
    participants: list[Participant]
    rewards: list[Reward]
    story: log.Story | None
    seat: Seat

    @property
    def over(self) -> bool:
        return self.stage.status == Stage.Status.DONE

    @property
    def result(self) -> str:
        if not self.over:
            return _("In progress")
        if self.stage.form == Stage.Form.EPILOGUE:
            return _("The campaign is finished.")
        return self.stage.verdict

    @property
    def ending(self) -> str:
        if self.stage.form == Stage.Form.PAPER:
            return _("Played on paper.")
        if not self.stage.ending:
            return ""
        rounds = _("Rounds played: %(rounds)s.") % {"rounds": self.stage.rounds}
        return f"{how_it_ended(self.stage)} {rounds}".strip()

    @property
    def modules(self) -> tuple[str, ...]:
        return self.story.modules if self.story else ()

    @property
    def played_with(self) -> str:
        return played_with(self.modules)

    @property
    def points(self) -> str:
        return gain_and_total(self.stage, self.after)

    @property
    def opens_chapter(self) -> bool:
        return self.after.chapter > self.before.chapter

    @property
    def fallen(self) -> list[Participant]:
        return [participant for participant in self.participants if participant.died]

    @property
    def praised(self) -> list[Participant]:
        return [participant for participant in self.participants if self.over and participant.outing.best]

    @property
    def account(self) -> SafeString:
        return prose.html(self.stage.account)

    @cached_property
    def events(self) -> list[EventView]:
        """The events that are counted or told. Wording the whole log takes far longer."""
        return (
            self.story.events(self.seat, moments.READ | corrections.KINDS | tallies.KINDS)
            if self.story
            else []
        )

    @cached_property
    def upheld(self) -> list[EventView]:
        return (
            corrections.without_corrected(self.events, self.story, self.stage.goals, self.participants)
            if self.story
            else []
        )

    @cached_property
    def turning_points(self) -> list[moments.Round]:
        return moments.turning_points(self.upheld)

    @cached_property
    def wounds(self) -> plots.Plot | None:
        totals = tallies.wounds_by_round(self.events, self.story.full_wounds()) if self.story else {}
        return plots.wounds_plot(totals)

    def lines(self) -> list[log.Line]:
        return self.story.lines(self.seat) if self.story else []


@dataclass(frozen=True)
class Chronicle:
    campaign: Campaign
    slots: list[PartySlot]
    stages: list[StageStory]

    @property
    def track(self) -> Track:
        return self.stages[-1].after if self.stages else Track(0)

    @cached_property
    def careers(self) -> list[Standing]:
        return [standing(slot) for slot in self.slots]

    @property
    def chapters(self) -> list[tuple[int, list[StageStory]]]:
        return [(number, list(told)) for number, told in groupby(self.stages, lambda t: t.before.chapter)]

    @cached_property
    def points(self) -> plots.Plot | None:
        played = (told for told in self.stages if told.over and told.stage.form != Stage.Form.EPILOGUE)
        totals = {told.stage.number: told.after.points for told in played}
        return plots.points_plot(totals)

    @cached_property
    def faces(self) -> dict[str, Counter[int]]:
        found: dict[str, Counter[int]] = defaultdict(Counter)
        for told in self.stages:
            for key, thrown in tallies.faces(told.events).items():
                found[key].update(thrown)
        return dict(found)

    @cached_property
    def dice(self) -> list[plots.Plot]:
        """The faces thrown, by person.

        A character's dice are those of its present player. All the others are the master's.
        """
        rest = dict(self.faces)
        throwers: dict[object, Counter[int]] = defaultdict(Counter)
        for slot in self.slots:
            throwers[slot.player or slot].update(rest.pop(slot.key, ()))
        throwers[_("The master")] = sum(rest.values(), Counter())
        return [plot for who, thrown in throwers.items() if (plot := plots.dice_plot(str(who), thrown))]

    def paced(self, progress: Progress) -> Iterator[StageStory]:
        for done, told in enumerate(self.stages):
            progress(done / len(self.stages))
            yield told


def chronicle(campaign: Campaign, seat: Seat) -> Chronicle:
    """Loads the whole story, in the same few queries however long the campaign."""
    stages = list(
        campaign.stages.prefetch_related("participants__slot__character", "rewards__slot__character")
    )
    stories = log.stories([stage.battle_id for stage in stages if stage.battle_id])
    told, before = [], Track(0)
    for stage in stages:
        over = stage.status == Stage.Status.DONE
        after = before.after(stage) if over else before
        rewards = [reward for reward in stage.rewards.all() if reward.rule and over]
        story = stories.get(stage.battle_id) if stage.battle_id else None
        told.append(StageStory(stage, before, after, stage.results, rewards, story, seat))
        before = after
    return Chronicle(campaign, list(campaign.slots.with_sheets()), told)
