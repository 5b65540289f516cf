"""A whole campaign as JSON, with keys of its own in place of database ids, and nothing about people."""

from functools import reduce

import msgspec
from django.utils import timezone

from battles.archive import record
from campaign.archive import records
from campaign.models import Campaign, Participant, Reward, Stage
from campaign.stages.points import Track
from characters.archive import RowRecord, character_record, table_record
from characters.models import Kind
from engine.formats import FORMAT
from missions.archive import mission_record
from missions.packs.reading import ARCHIVE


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


def _stage(stage: Stage, mission: str) -> records.StageRecord:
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
        prestige_when=stage.prestige_when,
    )


def _read(campaign: Campaign) -> records.Archive:
    planned_missions = list(campaign.planned_missions.select_related("mission"))
    missions: dict[int | None, str] = {
        planned.mission_id: f"mission{n}" for n, planned in enumerate(planned_missions, 1)
    }
    related = ("participants__slot", "rewards__slot", "rewards__weapon")
    stages = list(campaign.stages.select_related("battle").prefetch_related(*related))
    sources = {stage.source: _key(stage) for stage in stages}
    track = reduce(Track.after, (stage for stage in stages if stage.status == Stage.Status.DONE), Track(0))
    rules = msgspec.structs.asdict(campaign.house_rules)
    return records.Archive(
        format=ARCHIVE,
        version=FORMAT,
        exported_at=timezone.now(),
        name=campaign.name,
        created_at=campaign.created_at,
        finished=campaign.finished,
        admits_each=campaign.admits_each,
        points=track.points,
        chapter=track.chapter,
        house_rules={name: value for name, value in rules.items() if value != ()},
        tables=[table_record(campaign.table(kind)) for kind in Kind],
        party=[
            records.SlotRecord(
                slot.key,
                slot.resting,
                slot.retired,
                character_record(slot.character, lambda source: sources.get(source, "")),
            )
            for slot in campaign.slots.with_sheets()
        ],
        missions=[
            records.PlannedMissionRecord(
                missions[planned.mission_id],
                planned.skipped,
                mission_record(planned.mission),
                planned.chapter,
            )
            for planned in planned_missions
        ],
        stages=[_stage(stage, missions.get(stage.mission_id, "")) for stage in stages],
    )


def archive(campaign: Campaign) -> bytes:
    """The campaign as JSON. It takes no lock, and reads again if the campaign changed meanwhile."""
    while True:
        campaign.refresh_from_db()
        whole = _read(campaign)
        if Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision).exists():
            return msgspec.json.encode(whole) + b"\n"
