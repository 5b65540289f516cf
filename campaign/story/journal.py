"""All of the story that a reader has been told, in order (STORY-6). Nothing else of it reaches a player."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q
from django.utils.translation import gettext as _

import engine
from battles.store import state_of
from campaign.aftermath.ceremony import About, Step, steps_told
from campaign.models import Campaign, Member, Passage, Stage, StagePrize
from campaign.models.story import chapter_title
from campaign.stages.points import Track
from engine.data.commands import Seat
from engine.data.scenes import Shown
from missions.story import words
from missions.story.data import PrizeKind

Kind = Passage.Kind


class Sort(StrEnum):
    PREMISE = "premise"
    CHAPTER = "chapter"
    ENDING = "ending"
    HANDOUT = "handout"
    SCENE = "scene"
    OUTCOME = "outcome"
    PRIZE = "prize"


class Entry(NamedTuple):
    """It was told during or after the stage with that number. `text` is Markdown, and `picture` a tag.

    `only_for` says whose secret it is.
    """

    key: str
    sort: Sort
    stage: int
    title: str
    text: str
    picture: str = ""
    only_for: str = ""
    chapter: int = 0


def reader_of(member: Member) -> Seat:
    """A secret stays with its character's own player: a loan does not count."""
    if member.campaign.masterless:
        slots = member.campaign.slots.all()
        return Seat(units=tuple(slot.key for slot in slots if slot.belongs_to(member)))
    return Seat(member.is_master, tuple(slot.key for slot in member.slots.all()))


def _of_passage(passage: Passage, stage: int, only_for: str = "") -> Entry:
    title = chapter_title(passage.chapter, passage.title) if passage.chapter else passage.title
    return Entry(
        passage.key,
        Sort(passage.kind),
        stage,
        title,
        passage.text,
        passage.picture,
        only_for,
        passage.chapter,
    )


class _Journal:
    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self._campaign, self._seat = campaign, seat
        self._passages = list(campaign.passages.all())

    def _secret_of(self, key: str) -> str:
        slot = next((one for one in self._campaign.slots.select_related("character") if one.key == key), None)
        return _("Only for %(name)s") % {"name": slot} if slot else _("Only you")

    def _chapters(self, stage: int, numbers: range) -> Iterator[Entry]:
        return (
            _of_passage(one, stage)
            for one in self._passages
            if one.kind == Kind.CHAPTER and one.chapter in numbers
        )

    def _handouts(self, stage: int) -> Iterator[Entry]:
        for one in self._passages:
            if one.shown_after == stage:
                reader = one.reader.key if one.reader else ""
                if self._seat.master or not one.secret or reader in self._seat.units:
                    yield _of_passage(one, stage, self._secret_of(reader) if one.secret else "")

    def _shown(self, stage: Stage) -> tuple[Shown, ...]:
        if (
            stage.status == Stage.Status.FIGHTING
            and (stage.handouts or stage.handout_pictures)
            and stage.battle
        ):
            return engine.view(state_of(stage.battle), self._seat).shown
        return tuple(one for one in stage.shown if one.is_for(self._seat))

    def _scenes(self, stage: Stage) -> Iterator[Entry]:
        for one in {(one.handout, one.reader): one for one in self._shown(stage)}.values():
            text, picture = stage.handouts.get(one.handout, ""), stage.handout_pictures.get(one.handout, "")
            only_for = self._secret_of(one.reader) if one.secret or one.reader else ""
            if text or picture:
                key = f"scene-{stage.number}-{one.handout}-{one.reader}"
                yield Entry(key, Sort.SCENE, stage.number, one.title, text, picture, only_for)

    def _prize(self, stage: Stage, won: StagePrize) -> Iterator[Entry]:
        prize, reader = won.prize, won.slot.key if won.slot else ""
        if prize.secret and not (reader and (self._seat.master or reader in self._seat.units)):
            return
        if prize.kind == PrizeKind.HANDOUT or prize.text or prize.picture:
            only_for = self._secret_of(reader) if prize.secret else ""
            yield Entry(
                f"{won.step}-{stage.number}",
                Sort.PRIZE,
                stage.number,
                words.name_of(prize),
                prize.text,
                prize.picture,
                only_for,
            )

    def _end(self, stage: Stage, before: Track, prizes: list[StagePrize]) -> Iterator[Entry]:
        """As far as its ceremony has come."""
        told = steps_told(stage)
        if stage.outcome and told(Step(About.OUTCOME)):
            yield Entry(
                f"outcome-{stage.number}",
                Sort.OUTCOME,
                stage.number,
                f"{stage.name}: {stage.verdict}",
                stage.outcome,
            )
        for won in prizes:
            if told(Step(About.PRIZE, prize=won)):
                yield from self._prize(stage, won)
        opened = self._chapters(stage.number, range(before.chapter + 1, before.after(stage).chapter + 1))
        yield from (one for one in opened if told(Step(About.CHAPTER, chapter=one.chapter)))
        if stage.last_passage_id and told(Step(About.ENDING)):
            yield from (
                _of_passage(one, stage.number) for one in self._passages if one.pk == stage.last_passage_id
            )

    def entries(self, stages: list[Stage], prizes: Mapping[int, list[StagePrize]]) -> Iterator[Entry]:
        yield from (_of_passage(one, 0) for one in self._passages if one.kind == Kind.PREMISE)
        yield from self._chapters(0, range(1, 2))
        yield from self._handouts(0)
        track = Track(0)
        for stage in stages:
            yield from self._scenes(stage)
            yield from self._end(stage, track, prizes.get(stage.pk, []))
            yield from self._handouts(stage.number)
            track = track.after(stage)


def journal(campaign: Campaign, seat: Seat) -> list[Entry]:
    prizes: dict[int, list[StagePrize]] = {}
    for won in StagePrize.objects.filter(
        stage__campaign=campaign, earned=True, declined=False
    ).select_related("slot"):
        prizes.setdefault(won.stage_id, []).append(won)
    stages = list(campaign.stages.defer("briefing", "board", "account"))
    return list(_Journal(campaign, seat).entries(stages, prizes))


def has_entries(member: Member) -> bool:
    """Every page asks, so the two usual cases take one query: a premise, and no story at all."""
    own = {"campaign": OuterRef("pk")}
    told = Stage.objects.filter(**own).filter(
        Q(story_data__isnull=False) | Q(prizes__isnull=False) | ~Q(handouts={}) | ~Q(handout_pictures={})
    )
    premise, material = (
        Campaign.objects.filter(pk=member.campaign_id)
        .values_list(
            Exists(Passage.objects.filter(kind=Kind.PREMISE, **own)),
            ExpressionWrapper(Exists(Passage.objects.filter(**own)) | Exists(told), BooleanField()),
        )
        .get()
    )
    return bool(premise or (material and journal(member.campaign, reader_of(member))))
