"""The campaign's story as one seat may read it. The pages and every export are made from this."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from battles import log
from campaign.aftermath.telling import how_it_ended
from campaign.history import corrections, moments, plots, tallies
from campaign.history.careers import Standing, standing
from campaign.models import Campaign, Participant, PartySlot, Reward, Stage, StagePrize
from campaign.models.story import chapter_title
from campaign.stages.points import Track, gain_and_total
from campaign.story.journal import Entry, Sort, journal
from common import prose
from engine.data.commands import Seat
from engine.views.events import EventView
from missions.pictures.services import jpegs
from missions.story.data import PrizeKind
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
    # What was told in it, but for a chapter that has a heading of its own.
    entries: list[Entry]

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
    def prizes(self) -> list[StagePrize]:
        """Those that are on a sheet."""
        return [won for won in self.stage.prizes.all() if won.given and won.prize.kind != PrizeKind.HANDOUT]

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
    journal: list[Entry]

    @property
    def opening(self) -> list[Entry]:
        """What was told before the first stage."""
        return [one for one in self.journal if not one.stage and not (one.chapter and self.stages)]

    def chapter(self, number: int) -> Entry:
        plain = Entry(f"chapter-{number}", Sort.CHAPTER, 0, chapter_title(number), "", chapter=number)
        return next((one for one in self.journal if one.chapter == number), plain)

    @cached_property
    def pictures(self) -> dict[str, bytes]:
        return jpegs(one.picture for one in self.journal)

    @property
    def track(self) -> Track:
        return self.stages[-1].after if self.stages else Track(0)

    @cached_property
    def careers(self) -> list[Standing]:
        return [standing(slot) for slot in self.slots]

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
        campaign.stages.prefetch_related(
            "participants__slot__character", "rewards__slot__character", "prizes__slot__character"
        )
    )
    stories = log.stories([stage.battle_id for stage in stages if stage.battle_id])
    entries, told = journal(campaign, seat), []
    tracks = list(
        accumulate(
            stages,
            lambda track, one: track.after(one) if one.status == Stage.Status.DONE else track,
            initial=Track(0),
        )
    )
    headed = {track.chapter for track in tracks[:-1]}
    for stage, (before, after) in zip(stages, pairwise(tracks), strict=True):
        rewards = [
            reward for reward in stage.rewards.all() if reward.rule and stage.status == Stage.Status.DONE
        ]
        story = stories.get(stage.battle_id) if stage.battle_id else None
        own = [one for one in entries if one.stage == stage.number and one.chapter not in headed]
        told.append(StageStory(stage, before, after, stage.results, rewards, story, seat, own))
    return Chronicle(campaign, list(campaign.slots.with_sheets()), told, entries)
