"""A whole campaign as JSON, with keys of its own in place of database ids, and nothing about people."""

from collections.abc import Callable
from functools import reduce

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from battles.archive import record
from campaign.archive import records, story
from campaign.models import Campaign, Participant, Reward, Stage
from campaign.stages.points import Track
from characters.archive import RowRecord, character_record, table_record
from characters.models import Kind
from engine.formats import FORMAT
from missions.archive import mission_record
from missions.packs.reading import ARCHIVE, STORY
from missions.pictures.services import jpegs


def _key(stage: Stage) -> str:
    return f"stage{stage.number}"


def _handed_to(reward: Reward) -> tuple[str, str] | None:
    weapon = reward.handed_to
    return (
        (reward.stage.campaign.slots.get(character=weapon.character_id).key, weapon.key) if weapon else None
    )


def _reward(reward: Reward) -> records.RewardRecord:
    return records.RewardRecord(
        character=reward.slot.key,
        kind=reward.kind,
        number=reward.number,
        weapon=reward.weapon.key if reward.weapon else "",
        weapon_name=reward.weapon_name,
        faces=reward.faces,
        by_server=reward.by_server,
        row=RowRecord(reward.rule, reward.label, reward.text, reward.engine_effects) if reward.rule else None,
        choice=reward.choice,
        card=reward.engine_card,
        handed_to=_handed_to(reward),
        removed=reward.removed,
        given_to=reward.given_to,
        note=reward.note,
    )


def _participant(one: Participant) -> records.ParticipantRecord:
    logged = None if one.logged is None else one.as_logged
    return records.ParticipantRecord(one.slot.key, one.died, one.crates, logged, one.line, one.felled_by)


def _stage(stage: Stage, mission: str, passages: story.Keys) -> records.StageRecord:
    return records.StageRecord(
        key=_key(stage),
        form=stage.form,
        status=stage.status,
        mission=mission,
        name=stage.name,
        briefing=stage.briefing,
        account=stage.account,
        started_at=stage.started_at,
        ending=stage.ending,
        rounds=stage.rounds,
        goals=stage.goals,
        secondaries_drawn=stage.secondaries_drawn,
        points=stage.points,
        finale=stage.finale,
        participants=[_participant(participant) for participant in stage.results],
        rewards=[_reward(reward) for reward in stage.rewards.all()],
        battle=record(stage.battle) if stage.battle else None,
        board=stage.board,
        handouts=stage.handouts,
        marks=stage.marks,
        story=stage.story,
        handout_pictures=stage.handout_pictures,
        unit_pictures=stage.unit_pictures,
        shown=stage.shown,
        last_passage=passages.get(stage.last_passage_id, ""),
        prizes=[story.prize_record(won) for won in stage.prizes.all()],
        prestige_when=stage.prestige_when,
    )


def _unplayed(campaign: Campaign) -> tuple[records.Archive, story.Keys, story.Keys]:
    """With no party and no stages. Then the keys of its missions and of its passages, by id."""
    planned_missions, passages = (
        list(campaign.planned_missions.select_related("mission")),
        story.passage_keys(campaign),
    )
    keys: story.Keys = {planned.pk: f"mission{n}" for n, planned in enumerate(planned_missions, 1)}
    rules = msgspec.structs.asdict(campaign.house_rules)
    whole = records.Archive(
        format=ARCHIVE,
        version=FORMAT,
        exported_at=timezone.now(),
        name=campaign.name,
        created_at=campaign.created_at,
        finished=campaign.finished,
        admits_each=campaign.admits_each,
        points=0,
        chapter=1,
        house_rules={name: value for name, value in rules.items() if value != ()},
        tables=[table_record(campaign.table(kind)) for kind in Kind],
        party=[],
        missions=[
            records.PlannedMissionRecord(
                keys[planned.pk],
                planned.skipped,
                mission_record(planned.mission),
                planned.chapter,
                story.ways_record(planned, keys, passages),
            )
            for planned in planned_missions
        ],
        stages=[],
        passages=story.passage_records(campaign, passages),
    )
    return whole, {planned.mission_id: keys[planned.pk] for planned in planned_missions}, passages


def _archive(campaign: Campaign) -> records.Archive:
    whole, missions, passages = _unplayed(campaign)
    related = ("participants__slot", "rewards__slot", "rewards__weapon", "prizes__slot")
    stages = list(campaign.stages.select_related("battle").prefetch_related(*related))
    sources = {stage.source: _key(stage) for stage in stages}
    track = reduce(Track.after, (stage for stage in stages if stage.status == Stage.Status.DONE), Track(0))
    whole.points, whole.chapter, whole.marks = track.points, track.chapter, story.mark_records(campaign)
    whole.masterless, whole.takeovers = campaign.masterless, campaign.takeovers
    whole.party = [
        records.SlotRecord(
            slot.key,
            slot.resting,
            slot.retired,
            character_record(slot.character, lambda source: sources.get(source, "")),
        )
        for slot in campaign.slots.with_sheets()
    ]
    whole.stages = [_stage(stage, missions.get(stage.mission_id, ""), passages) for stage in stages]
    whole.pictures = jpegs(whole.named_pictures)
    return whole


def _pack(campaign: Campaign) -> records.StoryPack:
    whole, _missions, _passages = _unplayed(campaign)
    missions = [replace(one, skipped=False, ways=replace(one.ways, unlocked=False)) for one in whole.missions]
    passages = [replace(one, shown_after=None, secret=False, reader="") for one in whole.passages]
    pictures = jpegs(whole.named_pictures)
    return records.StoryPack(
        STORY, FORMAT, whole.name, whole.house_rules, whole.tables, missions, passages, pictures
    )


def _written(campaign: Campaign, read: Callable[[Campaign], object]) -> bytes:
    """It takes no lock, and reads again if the campaign changed meanwhile."""
    while True:
        campaign.refresh_from_db()
        whole = read(campaign)
        if Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision).exists():
            return msgspec.json.encode(whole) + b"\n"


def archive(campaign: Campaign) -> bytes:
    return _written(campaign, _archive)


def story_pack(campaign: Campaign) -> bytes:
    """The campaign as it was before anybody joined it."""
    return _written(campaign, _pack)
