"""What happened in a stage: taken from its battle, then open to the master's corrections."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from battles.services import Actor, can_reopen, close, reopen
from battles.store import state_of
from campaign.aftermath import outings
from campaign.aftermath.rewards_due import reconcile, set_aside
from campaign.changes import changing, require_unfinished
from campaign.models import Member, PartySlot, Passage, Stage
from campaign.pages import out_of_date
from campaign.prizes import earning
from campaign.stages.game_points import recount
from campaign.story import marks
from characters.models import Kind
from characters.outings import Occasion
from common.refusals import Refused
from engine.data.battle import Battle
from engine.data.commands import MASTER
from engine.data.setup import MarkerKind
from engine.names import is_taken
from missions.models import MOST_MARKERS
from rulebook.refusals import REASONS, Why


def reload(stage: Stage) -> None:
    fresh = Stage.objects.filter(pk=stage.pk)
    if not fresh.exists():
        raise Refused(_("This stage has been discarded."))
    stage.refresh_from_db(from_queryset=fresh.select_related("campaign"))


@contextmanager
def changing_results(stage: Stage) -> Iterator[None]:
    """Locks a stage for a change, while its battle is over and its awards are unconfirmed."""
    with changing(stage.campaign):
        reload(stage)
        if stage.status != Stage.Status.RECKONING:
            raise Refused(_("The end of this stage is not open to changes now."))
        yield


def follow_the_road(stage: Stage) -> None:
    """Once the result is known or has changed: its prizes, and the ending that it leads to."""
    earning.follow_the_result(stage)
    planned = stage.campaign.planned_missions.filter(mission=stage.mission).first()
    ending, other = (planned.ends_with(won=won) if planned else None for won in (stage.won, not stage.won))
    if ending or (other and other == stage.last_passage_id):
        stage.finale, stage.last_passage_id = bool(ending), ending
        stage.save()


def _follow_results(stage: Stage, *, was_won: bool | None = None) -> None:
    """After a change to what happened. A death that is unticked is nobody's kill, and owes no scar."""
    if stage.won != was_won:
        follow_the_road(stage)
    outings.keep(outings.from_the_log(stage))
    reconcile(stage)


def crates_opened(stage: Stage, state: Battle, slot: PartySlot) -> int:
    """Those that owe a die."""
    opened = {one.key for one in state.markers if one.kind == MarkerKind.CRATE and one.taken_by == slot.key}
    return len(opened and opened - earning.fixed_crates(stage))


def leave_battle(stage: Stage) -> None:
    """Closes the battle and opens the end of the stage. Doing it twice is harmless."""
    with changing(stage.campaign):
        reload(stage)
        if stage.status != Stage.Status.FIGHTING or stage.battle is None:
            return
        if not state_of(stage.battle).ending:
            raise Refused(REASONS[Why.NOT_OVER])
        close(stage.battle)
        state = state_of(stage.battle)
        stage.status, stage.ending, stage.rounds = Stage.Status.RECKONING, str(state.ending), state.round
        stage.set_goals(state.goals)
        stage.marks = list(state.script.marks) if state.script else None
        stage.shown_data = msgspec.to_builtins(state.script.shown) if state.script else []
        stage.save()
        earning.follow_the_crates(stage, state)
        for slot in stage.campaign.slots.all():
            if unit := state.units.get(slot.key):
                outcome = {"died": not unit.alive, "crates": crates_opened(stage, state, slot)}
                stage.participants.update_or_create(slot=slot, defaults=outcome)
            else:
                stage.participants.filter(slot=slot).delete()
        _follow_results(stage)


def can_return_to_battle(stage: Stage) -> bool:
    return stage.status == Stage.Status.RECKONING and stage.battle is not None and can_reopen(stage.battle)


def return_to_battle(stage: Stage, master: Member) -> None:
    """Reopens the stage's battle.

    What was ticked since is dropped. The master's words stay, and dice come back if they are due again.
    """
    with changing(stage.campaign):
        reload(stage)
        if stage.status == Stage.Status.FIGHTING:
            return
        if not (stage.battle and can_return_to_battle(stage)):
            raise Refused(_("The end of this stage has been confirmed, so its battle stays closed."))
        reopen(stage.battle, Actor(MASTER, master.user))
        stage.status, stage.ending, stage.rounds, stage.finale = Stage.Status.FIGHTING, "", 0, False
        stage.telling, stage.last_passage = "", None
        stage.set_goals(())
        stage.save()
        stage.participants.filter(line="", felled_by="").delete()
        stage.participants.update(died=False, crates=0, logged={})
        set_aside(stage.rewards.all())


def version(stage: Stage) -> str:
    """A digest of all that confirming the stage would write."""
    rewards = stage.rewards.values_list("pk", "rule", "label", "weapon", "handed_to", "choice", "card")
    results = (
        stage.goals,
        stage.finale,
        stage.last_passage_id,
        list(stage.prizes.filter(earned=True, declined=False).values_list("key", "slot", "target")),
        list(stage.participants.values_list("slot", "died", "crates")),
        list(rewards),
    )
    return hashlib.sha256(msgspec.json.encode(results, order="sorted")).hexdigest()[:16]


def tick_goal(stage: Stage, key: str, *, done: bool) -> None:
    with changing_results(stage):
        one_more = done and any(goal.key == key and not (goal.primary or goal.done) for goal in stage.goals)
        if one_more and stage.secondaries_full:
            refusal = _("Secondaries drawn in this stage: %(count)s. Untick another first.")
            raise Refused(refusal % {"count": stage.most_secondaries})
        was_won = stage.won
        stage.set_goals(tuple(replace(goal, done=done) if goal.key == key else goal for goal in stage.goals))
        stage.save()
        recount(stage)
        _follow_results(stage, was_won=was_won)


def set_finale(stage: Stage, *, finale: bool) -> None:
    with changing_results(stage):
        stage.finale = finale or stage.form == Stage.Form.EPILOGUE
        stage.last_passage = None
        if stage.finale:
            follow_the_road(stage)
        stage.save()
        reconcile(stage)


def set_ending(stage: Stage, ending: Passage | None) -> None:
    """The ending that its finale tells, in place of the one that the road leads to."""
    with changing_results(stage):
        if not stage.finale:
            raise out_of_date()
        stage.last_passage = (
            ending and stage.campaign.passages.filter(pk=ending.pk, kind=Passage.Kind.ENDING).first()
        )
        stage.save()


def set_mark(stage: Stage, name: str, *, on: bool) -> None:
    """Corrects what its scenes noted. On paper, this is how they note anything."""
    with changing_results(stage):
        if not is_taken(name, marks.known(stage.campaign)):
            raise out_of_date()
        held = marks.holding(stage.campaign) if stage.marks is None else stage.marks
        stage.marks = marks.with_mark(held, name, on=on)
        stage.save()


def set_fought(stage: Stage, slot: PartySlot, *, fought: bool) -> None:
    with changing_results(stage):
        if stage.form != Stage.Form.PAPER:
            raise Refused(_("Who fought can be changed only for a stage played on paper."))
        if not fought:
            stage.participants.filter(slot=slot).delete()
        elif PartySlot.objects.serving().filter(pk=slot.pk).exists():
            stage.participants.get_or_create(slot=slot)
        if not stage.participants.exists():
            raise Refused(_("A stage needs at least one character who is not sitting it out."))
        reconcile(stage)


def set_died(stage: Stage, slot: PartySlot, *, died: bool) -> None:
    with changing_results(stage):
        stage.participants.filter(slot=slot).update(died=died)
        was_won = stage.won
        recount(stage)
        _follow_results(stage, was_won=was_won)


def set_crates(stage: Stage, slot: PartySlot, crates: int) -> None:
    with changing_results(stage):
        if not 0 <= crates <= MOST_MARKERS:
            raise Refused(_("A stage has %(most)s crates at most.") % {"most": MOST_MARKERS})
        stage.participants.filter(slot=slot).update(crates=crates)
        _follow_results(stage, was_won=stage.won)


def reword(stage: Stage, slot: PartySlot, *, line: str | None = None, felled_by: str | None = None) -> None:
    """Saves the master's words for a character's best deed, or for what felled it.

    Blank words, or the log's own, leave it to the log. They can change until the campaign is finished.
    """
    with changing(stage.campaign):
        reload(stage)
        require_unfinished(stage.campaign)
        participant = stage.participants.filter(slot=slot).first()
        if participant is None:
            raise Refused(_("%(character)s did not fight in this stage.") % {"character": slot})
        logged = participant.as_logged
        if line is not None:
            participant.line = "" if line == logged.best else line
        if felled_by is not None:
            participant.felled_by = "" if logged.blow and felled_by == logged.blow.cause else felled_by
        participant.save()
        outings.rewrite_history(stage, participant)
        for scar in slot.character.awards.filter(source=stage.source, kind=Kind.SCAR):
            occasion = replace(
                scar.occasion or Occasion(stage.campaign.name, stage.number), blow=participant.outing.blow
            )
            scar.occasion_data = msgspec.to_builtins(occasion)
            scar.save(update_fields=["occasion_data"])
