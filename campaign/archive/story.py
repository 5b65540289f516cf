"""A campaign's story as records, and back."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign.archive.records import (
    Archive,
    MarkRecord,
    PassageRecord,
    StagePrizeRecord,
    StageRecord,
    WaysRecord,
)
from campaign.models import Campaign, Mark, PartySlot, Passage, PlannedMission, Stage, StagePrize
from campaign.models.prizes import TARGET_LENGTH
from campaign.story import forks, passages
from campaign.story.marks import MOST_MARKS
from characters.models import Kind
from characters.restore import storable, unsaved_award
from common.forms.fields import LineField, NameField
from common.validation import at_most, clean_field, cleaned, require
from engine import formats
from jobs.imports import Import
from missions.story.validation import KEY, check_tag, clean_prize

Keys = Mapping[int | None, str]


def passage_keys(campaign: Campaign) -> Keys:
    return {pk: f"passage{n}" for n, pk in enumerate(campaign.passages.values_list("pk", flat=True), 1)}


def passage_records(campaign: Campaign, keys: Keys) -> list[PassageRecord]:
    return [
        PassageRecord(
            keys.get(one.pk, ""),
            Passage.Kind(one.kind),
            one.title,
            one.chapter,
            one.text,
            one.picture,
            one.shown_after,
            one.secret,
            one.reader.key if one.reader else "",
        )
        for one in campaign.passages.select_related("reader")
    ]


def mark_records(campaign: Campaign) -> list[MarkRecord]:
    return [MarkRecord(one.name, one.on, one.after_stage) for one in campaign.marks.all()]


def ways_record(planned: PlannedMission, missions: Keys, endings: Keys) -> WaysRecord:
    if_won, if_lost = (
        missions.get(planned.leads_to(won=won)) or endings.get(planned.ends_with(won=won), "")
        for won in (True, False)
    )
    return WaysRecord(
        if_won,
        if_lost,
        planned.from_chapter,
        missions.get(planned.after_id, ""),
        PlannedMission.Result(planned.after_result),
        planned.mark,
        planned.unmarked,
        planned.unlocked,
    )


def prize_record(won: StagePrize) -> StagePrizeRecord:
    bearer = won.slot.key if won.slot else ""
    return StagePrizeRecord(
        won.key,
        won.prize,
        won.added,
        won.earned,
        won.declined,
        bearer,
        won.target,
        won.target_name,
        won.given,
        won.healed,
    )


def _passage(campaign: Campaign, whole: Archive, record: PassageRecord) -> Passage:
    thing, of_a_chapter = record.title, record.kind == Passage.Kind.CHAPTER
    values = cleaned(passages.PassageForm, thing, title=record.title, text=record.text)
    require(
        1 <= record.chapter <= passages.MOST_CHAPTERS if of_a_chapter else not record.chapter,
        thing,
        "chapter",
    )
    shown = record.shown_after
    require(
        shown is None or (record.kind == Passage.Kind.HANDOUT and 0 <= shown <= len(whole.stages)),
        thing,
        "shown_after",
    )
    require(
        not record.reader or (record.secret and record.reader in (one.key for one in whole.party)),
        thing,
        "reader",
    )
    return Passage(
        campaign=campaign,
        kind=record.kind,
        chapter=record.chapter,
        picture=check_tag(thing, record.picture),
        shown_after=shown,
        secret=record.secret,
        **values,
    )


def add_passages(into: Import, campaign: Campaign, whole: Archive) -> dict[str, Passage]:
    name, what = whole.name, _("The story")
    at_most(passages.MOST_PASSAGES, len(whole.passages), name, what)
    keys = [*(one.key for one in whole.passages), *(one.key for one in whole.missions)]
    single = [
        (one.kind, one.chapter)
        for one in whole.passages
        if one.kind in (Passage.Kind.PREMISE, Passage.Kind.CHAPTER)
    ]
    require(all(keys) and len(set(keys)) == len(keys) and len(set(single)) == len(single), name, what)
    # They are deleted with their campaign, after whatever names them.
    into.attach(_passage(campaign, whole, one) for one in whole.passages)
    return dict(zip((one.key for one in whole.passages), campaign.passages.order_by("pk"), strict=True))


def ending_in(written: Mapping[str, Passage], key: str) -> Passage | None:
    found = written.get(key)
    return found if found and found.kind == Passage.Kind.ENDING else None


def _ways(
    thing: str, record: WaysRecord, planned: Mapping[str, PlannedMission], written: Mapping[str, Passage]
) -> forks.Ways:
    what = _("Forks and rewards")
    for key in filter(None, (record.if_won, record.if_lost)):
        require(key in planned or ending_in(written, key), thing, what)
    require(record.after in ("", *planned), thing, what)
    ids = {key: one.pk for key, one in planned.items()}
    endings = {key: one.pk for key, one in written.items()}
    return forks.Ways(
        ids.get(record.if_won),
        ids.get(record.if_lost),
        endings.get(record.if_won),
        endings.get(record.if_lost),
        clean_field(forks.WaysForm.base_fields["from_chapter"], thing, record.from_chapter or ""),
        ids.get(record.after),
        record.after_result,
        clean_field(NameField(required=False), thing, record.mark),
        record.unmarked,
    )


def join_up(
    into: Import,
    campaign: Campaign,
    whole: Archive,
    written: Mapping[str, Passage],
    slots: Mapping[str, PartySlot],
) -> None:
    """Adds all that names a mission or a character, once those are there."""
    planned = dict(zip((one.key for one in whole.missions), campaign.planned_missions.all(), strict=True))
    for record in whole.missions:
        if record.ways != WaysRecord():
            into.take()
            ways = _ways(record.mission.name, record.ways, planned, written)
            forks.check(planned[record.key], ways)
            rows = PlannedMission.objects.filter(pk=planned[record.key].pk)
            rows.update(unlocked=record.ways.unlocked, **ways._asdict())
    for passage in whole.passages:
        if passage.reader:
            into.take()
            Passage.objects.filter(pk=written[passage.key].pk).update(reader=slots[passage.reader])
    at_most(MOST_MARKS, len(whole.marks), whole.name, _("Facts of the story"))
    require(all(0 <= one.after_stage <= len(whole.stages) for one in whole.marks), whole.name, "after_stage")
    into.attach(
        Mark(
            campaign=campaign,
            name=clean_field(NameField(), whole.name, one.name),
            on=one.on,
            after_stage=one.after_stage,
        )
        for one in whole.marks
    )


def _prize(stage: Stage, record: StagePrizeRecord, slots: Mapping[str, PartySlot]) -> StagePrize:
    thing, what, slot = str(stage), _("Rewards"), slots.get(record.character)
    require(slot or not record.character, thing, what)
    require(not record.given or stage.status == Stage.Status.DONE, thing, what)
    if record.healed:
        require(slot and record.given and record.healed.kind == Kind.SCAR, thing, what)
        unsaved_award(slots[record.character].character, (), record.healed, "")
        storable(record.healed, thing, what)
    lines = {
        name: clean_field(LineField(label=what, max_length=TARGET_LENGTH), thing, getattr(record, name))
        for name in ("target", "target_name")
    }
    require(KEY.fullmatch(record.key), thing, what)
    return StagePrize(
        stage=stage,
        data=formats.stored(clean_prize(thing, record.prize)),
        slot=slot,
        healed_data=record.healed and formats.stored(record.healed),
        **{name: getattr(record, name) for name in ("key", "added", "earned", "declined", "given")},
        **lines,
    )


def add_prizes(into: Import, stage: Stage, record: StageRecord, slots: Mapping[str, PartySlot]) -> None:
    require(len({one.key for one in record.prizes}) == len(record.prizes), str(stage), _("Rewards"))
    into.attach(_prize(stage, one, slots) for one in record.prizes)
