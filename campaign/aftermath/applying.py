"""Writing a stage's awards on the sheets, once, and taking them back."""

from django.conf import settings
from django.utils.translation import gettext as _

from battles.services import compact
from campaign.aftermath.ceremony import END
from campaign.aftermath.outings import history_line, occasion_of
from campaign.aftermath.results import reload, version
from campaign.aftermath.rewards_due import bearer_and_name, reconcile, row_of, step_of
from campaign.changes import changing
from campaign.models import Campaign, Participant, Reward, Stage
from campaign.party import veterans
from campaign.people.seats import grant_seats
from campaign.prizes import sheets as prizes
from characters.history_entries import Earned
from characters.models import Award, Character
from characters.services import awards
from characters.services.history import record
from common.refusals import Refused
from jobs.models import Job
from jobs.services import enqueue, retry

APPLY = "campaign.apply_stage"
BACK_UP = "drappello.back_up"


def note_later_changes(stage: Stage) -> None:
    """Records on each reward its award's note, and whether it was since handed over or removed.

    Of like awards, those not moved are paired first.
    """
    party = stage.campaign.slots.values("character")
    unpaired = list(Award.objects.filter(source=stage.source, character__in=party))
    elsewhere = []
    for reward in stage.rewards.exclude(rule="").select_related("slot"):
        earned = (reward.identity, reward.slot.character_id, reward.weapon_id)
        if award := next((a for a in unpaired if (a.identity, a.character_id, a.weapon_id) == earned), None):
            unpaired.remove(award)
            reward.note, reward.given_to = award.note, ""
            reward.save(update_fields=["note", "given_to"])
        else:
            elsewhere.append(reward)
    for reward in elsewhere:
        if award := next((a for a in unpaired if a.identity == reward.identity), None):
            unpaired.remove(award)
        reward.handed_to, reward.removed = award.weapon if award else None, award is None
        reward.note = award.note if award else ""
        reward.given_to = reward.given_to and bearer_and_name(reward.handed_to)
        reward.save(update_fields=["handed_to", "removed", "note", "given_to"])


def hand_to_a_job(stage: Stage) -> None:
    stage.status, stage.telling = Stage.Status.APPLYING, END
    stage.job = enqueue(APPLY, {"stage": stage.pk, "attempt": stage.attempt})
    stage.save()


def require_ready(stage: Stage, attempt: int, seen: str) -> None:
    if attempt != stage.attempt or stage.status == Stage.Status.FIGHTING:
        raise Refused(_("That page was out of date. Check the results and confirm again."))
    if stage.status == Stage.Status.RECKONING:
        if seen and seen != version(stage):
            raise Refused(_("The results have just changed. Check them and confirm again."))
        if not all(step_of(reward).settled for reward in stage.rewards.all()):
            raise Refused(_("Some dice or choices are still missing."))


def confirm(stage: Stage, attempt: int, seen: str = "") -> None:
    """Hands the stage to a job. Confirming again does nothing, but for retrying a job that failed.

    `seen` is the version of the results that the master was looking at.
    """
    with changing(stage.campaign):
        reload(stage)
        require_ready(stage, attempt, seen)
        if stage.status == Stage.Status.RECKONING:
            hand_to_a_job(stage)
        elif stage.job:
            retry(stage.job)


def _set_finished(campaign: Campaign, *, finished: bool) -> None:
    campaign.finished = finished
    campaign.save(update_fields=["finished"])
    campaign.slots.update(current=not finished)


def _grant(stage: Stage, reward: Reward, participant: Participant | None) -> None:
    character, row, origin = reward.slot.character, row_of(reward), stage.name or stage.campaign.name
    provenance = awards.Provenance(occasion_of(stage, reward, participant), reward.note)
    if reward.handed_to or reward.removed:
        earned = Earned(row.rule, row.label, reward.weapon_name, origin)
        awards.grant_and_move(
            character, row, earned, source=stage.source, now_on=reward.handed_to, provenance=provenance
        )
    else:
        awards.grant(
            character,
            row,
            source=stage.source,
            origin=origin,
            weapon=reward.weapon,
            choice=reward.choice,
            card=reward.engine_card,
            provenance=provenance,
        )


def _write_sheets(stage: Stage) -> None:
    participants = {participant.slot_id: participant for participant in stage.participants.all()}
    for participant in participants.values():
        record(participant.slot.character, history_line(stage, participant), source=stage.source)
    for reward in stage.rewards.exclude(rule=""):
        _grant(stage, reward, participants.get(reward.slot_id))
    stage.rewards.update(handed_to=None, removed=False, note="")
    prizes.give_all(stage)


def _end_rests_and_loans(stage: Stage) -> None:
    slots = stage.campaign.slots
    # A rest given during the stage, to a character who fought in it, was meant for the next one.
    slots.exclude(participants__stage=stage).update(resting=False)
    slots.update(lent_to=None)
    grant_seats(stage.campaign)


def apply(stage_id: int, attempt: int) -> None:
    """Writes the stage's awards on the sheets. A job calls it."""
    campaign = Campaign.objects.filter(stages=stage_id).first()
    if campaign is None:
        return
    with changing(campaign):
        stage = campaign.stages.filter(pk=stage_id, attempt=attempt, status=Stage.Status.APPLYING).first()
        if stage is None:
            return
        _write_sheets(stage)
        if stage.battle:
            compact(stage.battle)
        stage.status = Stage.Status.DONE
        if not settings.DATABASE_URL:
            # A job of its own, so that it runs after this commit and its failure leaves the stage done.
            stage.job = enqueue(BACK_UP, {"stage": stage.pk})
        stage.save()
        # After taking back, rests and loans are those already arranged for the next stage.
        if not attempt:
            _end_rests_and_loans(stage)
        if stage.finale:
            _set_finished(campaign, finished=True)


def without_backup(campaign: Campaign) -> Stage | None:
    """The last stage that is done, if the backup after it failed."""
    stage = campaign.stages.done().select_related("job").last()
    return stage if stage and stage.job and stage.job.status == Job.Status.FAILED else None


def take_back(stage: Stage, attempt: int) -> None:
    """Reopens the end of the stage, with its dice and choices as they were."""
    with changing(stage.campaign):
        reload(stage)
        campaign = stage.campaign
        if attempt != stage.attempt or stage.status not in (Stage.Status.APPLYING, Stage.Status.DONE):
            return
        if campaign.stages.filter(number__gt=stage.number).exists():
            raise Refused(_("The next stage has started, so these awards stay."))
        if campaign.finished:
            veterans.require_nobody_moved_on(campaign)
            veterans.resume(campaign)
            _set_finished(campaign, finished=False)
        if stage.status == Stage.Status.APPLYING and not attempt:
            _end_rests_and_loans(stage)
        if stage.status == Stage.Status.DONE:
            prizes.take_back(stage)
            note_later_changes(stage)
        awards.take_back(stage.source, Character.objects.filter(slots__campaign=campaign))
        stage.status, stage.attempt, stage.job = Stage.Status.RECKONING, attempt + 1, None
        stage.telling = END
        stage.save()
        stage.exports.all().delete()
        reconcile(stage)
