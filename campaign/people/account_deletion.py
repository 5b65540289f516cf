"""What becomes of campaigns, and of all that they use, when an account is deleted."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.deletion import Outcome
from accounts.models import User
from campaign.changes import changing_any
from campaign.home.deletion import erase
from campaign.models import Campaign, Member, PartySlot, PlannedMission, Stage
from campaign.people.members import unseat
from campaign.people.sharing import copy_ahead, take_copies
from characters.models import Character
from common.refusals import Refused


def _heir(campaign: Campaign, user: User, keeper: User | None) -> User | None:
    """The other master who has been there longest."""
    masters = campaign.members.masters().filter(user__is_active=True).exclude(user=user)
    return next((master.user for master in masters), keeper)


def _masterless(campaign: Campaign) -> str:
    message = _("“%(campaign)s” has no other master. Invite one under Players, or delete the campaign.")
    return message % {"campaign": campaign}


def outcomes(user: User, keeper: User | None) -> Iterator[Outcome]:
    for campaign in Campaign.with_deleted.filter(owner=user):
        names = {"campaign": campaign, "name": _heir(campaign, user, keeper)}
        if names["name"]:
            yield Outcome(_("“%(campaign)s” passes to %(name)s.") % names)
        elif campaign.deleted_at:
            yield Outcome(_("“%(campaign)s” is deleted, and it will no longer be recoverable.") % names)
        else:
            yield Outcome(_masterless(campaign), forbids=True)


def _concerning(user: User) -> list[int]:
    """A master who was removed may have left missions and tables behind."""
    links = [
        Q(owner=user) | Q(modifications__owner=user) | Q(scars__owner=user) | Q(prestige__owner=user),
        Q(pk__in=user.memberships.values("campaign")),
        Q(pk__in=PlannedMission.objects.filter(mission__owner=user).values("campaign")),
        Q(pk__in=Stage.objects.filter(mission__owner=user).values("campaign")),
    ]
    return list(Campaign.with_deleted.filter(Q(*links, _connector=Q.OR)).values_list("pk", flat=True))


def _pass_on(campaign: Campaign, heir: User) -> None:
    campaign.owner = heir
    campaign.save(update_fields=["owner"])
    role = {"role": Member.Role.MASTER, "wish": None, "claim": None}
    campaign.members.update_or_create(user=heir, defaults=role)
    campaign.passes.filter(member__user=heir).delete()


def _leave(campaign: Campaign, user: User, keeper: User | None) -> None:
    if member := campaign.members.filter(user=user).first():
        unseat(member, removed=keeper is not None)
    else:
        take_copies(campaign)


def prepare(user: User, keeper: User | None) -> None:
    for campaign in Campaign.with_deleted.filter(pk__in=_concerning(user)):
        if staying := _heir(campaign, user, keeper) if campaign.owner == user else campaign.owner:
            copy_ahead(campaign, user, staying)


def hand_over(user: User, keeper: User | None) -> None:
    for pk in _concerning(user):
        with changing_any(pk) as campaign:
            if campaign is None:
                continue
            if campaign.owner == user:
                if heir := _heir(campaign, user, keeper):
                    _pass_on(campaign, heir)
                elif campaign.deleted_at:
                    erase(campaign)
                    continue
                else:
                    raise ValidationError(_masterless(campaign))
            try:
                _leave(campaign, user, keeper)
            except Refused as refusal:
                raise ValidationError(str(refusal)) from None
    # In this order, a veteran ends up with the master of its latest campaign.
    theirs = PartySlot.objects.filter(Q(character__owner=user) | Q(veteran__owner=user))
    for slot in list(theirs.select_related("campaign").order_by("-pk")):
        sheets = Character.objects.filter(Q(pk=slot.character_id) | Q(pk=slot.veteran_id), owner=user)
        sheets.update(owner=slot.campaign.owner_id)
