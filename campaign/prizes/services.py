"""Saying who gets a prize. One that nobody is given waits, and can be given between any later stages."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaign.aftermath.results import changing_results
from campaign.changes import changing, require_between_stages
from campaign.models import Member, PartySlot, Stage, StagePrize
from campaign.pages import out_of_date
from campaign.prizes import earning, sheets
from campaign.prizes.takers import takers
from common.refusals import Refused
from engine import formats
from missions.story.data import MOST_PRIZES, EarnedBy, Prize


def _settling(won: StagePrize) -> Q:
    return Q(status=Stage.Status.RECKONING) & (Q(pk=won.stage_id) | Q(finale=True))


@contextmanager
def _changing(won: StagePrize) -> Iterator[None]:
    with changing(won.stage.campaign):
        fresh = StagePrize.objects.filter(pk=won.pk, given=False)
        if not fresh.exists():
            raise Refused(_("That reward has been given already, or is no longer there."))
        won.refresh_from_db(from_queryset=fresh.select_related("stage__campaign", "slot"))
        # The end of the last stage is the last chance for one that has waited.
        if not won.stage.campaign.stages.filter(_settling(won)).exists():
            require_between_stages(won.stage.campaign)
        yield


def may_take(member: Member, won: StagePrize, slot: PartySlot) -> bool:
    """A player may claim for their own character what is nobody else's. Secrets are the master's to give."""
    free = won.slot is None or won.slot.answers_to(member)
    if member.campaign.masterless:
        # A secret that has been read cannot be passed on.
        return not (won.declined or (won.prize.secret and won.slot))
    return member.is_master or (free and slot.answers_to(member) and not (won.prize.secret or won.declined))


def choose(member: Member, won: StagePrize, taker: str) -> None:
    """`taker` is a `Taker.value`. Once its stage is confirmed, the prize goes on the sheet at once."""
    with _changing(won):
        found = next((one for one in takers(won) if one.value == taker), None)
        if found is None or not won.earned:
            raise out_of_date()
        if not may_take(member, won, found.slot):
            raise Refused(_("Somebody else has that reward. The master can give it to another."))
        won.slot, won.target, won.target_name, won.declined = found.slot, found.target, found.name, False
        won.save()
        if won.stage.status == Stage.Status.DONE:
            sheets.give(won)


def leave(member: Member, won: StagePrize) -> None:
    """Takes back a choice, so that the prize waits."""
    with _changing(won):
        if won.slot and not may_take(member, won, won.slot):
            raise out_of_date()
        won.slot, won.target, won.target_name = None, "", ""
        won.save()


def decline(won: StagePrize, *, declined: bool) -> None:
    with _changing(won):
        if won.added and declined:
            won.delete()
        else:
            won.declined = declined
            won.save()


def set_finder(won: StagePrize, slot: PartySlot | None) -> None:
    with _changing(won), changing_results(won.stage):
        if not won.prize.crate:
            raise out_of_date()
        earning.set_finder(won, slot)


def next_key(stage: Stage) -> str:
    taken = set(stage.prizes.values_list("key", flat=True))
    return next(key for n in count(1) if (key := f"added{n}") not in taken)


def add(stage: Stage, prize: Prize) -> StagePrize:
    """Adding the same prize again, as a double click does, adds nothing."""
    prize = replace(prize, key="added", earned_by=EarnedBy.PLAYING, crate=0, place="")
    with changing_results(stage):
        added = list(stage.prizes.filter(added=True))
        if same := next((won for won in added if won.prize == prize), None):
            return same
        if stage.form == Stage.Form.EPILOGUE or len(added) >= MOST_PRIZES:
            raise Refused(_("This stage has no room for another reward."))
        return stage.prizes.create(key=next_key(stage), data=formats.stored(prize), added=True, earned=True)
