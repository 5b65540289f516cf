"""What each character did in a stage: read from its log, and kept for its career."""

from collections import Counter

import msgspec

from battles import log
from campaign.aftermath import feats
from campaign.history import corrections, tallies
from campaign.models import Participant, Reward, Stage
from campaign.party.veterans import lineage
from campaign.prizes.earning import fixed_crates
from characters.history_entries import Fought
from characters.models import HistoryLine, Kind
from characters.outings import Deeds, Find, Occasion, Outing
from engine.data import events
from engine.data.commands import SPECTATOR
from engine.data.goals import GoalKind
from engine.data.setup import MarkerKind
from engine.views.events import EventView
from rulebook.blows import deaths


def _finds(told: list[EventView], key: str, fixed: set[str]) -> tuple[Find, ...]:
    """The crates that owe it a die."""
    return tuple(
        Find(event.round, crate.number, crate.name)
        for event in told
        if (event.kind, event.rule) == (events.Kind.TOOK, MarkerKind.CRATE)
        and (crate := event.target)
        and crate.key not in fixed
        and event.unit
        and event.unit.key == key
    )


def from_the_log(stage: Stage) -> dict[int, Outing]:
    """Each participant's outing, by its id. A career is public, so the log is read as a spectator's."""
    participants = list(stage.participants.select_related("slot"))
    if stage.battle_id is None:
        return {participant.pk: Outing() for participant in participants}
    story = log.stories([stage.battle_id])[stage.battle_id]
    seen = story.events(SPECTATOR, feats.KINDS | corrections.KINDS | tallies.KINDS)
    told = corrections.without_corrected(seen, story, stage.goals, participants)
    deeds, faces, blows = tallies.deeds(told), tallies.faces(seen), {who.key: b for who, b in deaths(told)}
    held = story.holders if any(goal.done and goal.task.kind == GoalKind.HOLD for goal in stage.goals) else {}
    fixed = fixed_crates(stage)
    hunts = {goal.name for goal in stage.goals if goal.task.kind == GoalKind.KILL}

    def outing(key: str) -> Outing:
        own, blow, thrown = deeds.get(key, Deeds()), blows.get(key), faces.get(key, Counter())
        return Outing(
            deeds=own,
            dice=tuple(thrown[face] for face in range(1, tallies.SIDES + 1)),
            feat=feats.best_feat(
                told, key, own, hunts=hunts, held=held.get(key), rounds=blow.round if blow else stage.rounds
            ),
            blow=blow,
            finds=_finds(told, key, fixed),
        )

    return {participant.pk: outing(participant.slot.key) for participant in participants}


def keep(outings: dict[int, Outing]) -> None:
    for pk, outing in outings.items():
        Participant.objects.filter(pk=pk).update(logged=msgspec.to_builtins(outing))


def history_line(stage: Stage, participant: Participant) -> Fought:
    campaign = stage.campaign
    return Fought(
        stage.number,
        stage.name,
        campaign.name,
        participant.died,
        stage.won,
        campaign.created_at,
        participant.outing,
    )


def rewrite_history(stage: Stage, participant: Participant) -> None:
    """Brings the line of a stage that is done up to date, on the character and on each copy of it."""
    fresh = history_line(stage, participant)
    for line in HistoryLine.objects.filter(source=stage.source, character__in=lineage(participant.slot)):
        if isinstance(told := line.happening, Fought):
            line.data = msgspec.to_builtins(msgspec.structs.replace(fresh, campaign=told.campaign))
            line.save(update_fields=["data"])


def occasion_of(stage: Stage, reward: Reward, participant: Participant | None) -> Occasion:
    outing = participant.outing if participant else Outing()
    finds = outing.finds[reward.number - 1 : reward.number] if reward.kind == Kind.MODIFICATION else ()
    return Occasion(
        stage.campaign.name,
        0 if stage.form == Stage.Form.EPILOGUE else stage.number,
        outing.blow if reward.kind == Kind.SCAR else None,
        next(iter(finds), None),
    )
