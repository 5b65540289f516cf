"""Who runs which character, and what that means in the open battle."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.guests import number_namesakes
from accounts.models import User
from battles.seating import seat_in_closed
from battles.services import redraw, set_seats
from campaign.changes import changing
from campaign.models import Campaign, Member, PartySlot, Stage
from common.refusals import Refused
from engine.data.commands import Seat


def seat_of(member: Member, slots: list[PartySlot]) -> Seat:
    own = (
        slot
        for slot in slots
        if slot.is_run_by(member) or (slot.is_minded_by(member) and not slot.lent_to_id)
    )
    return Seat(member.is_master, tuple(slot.key for slot in own), referee=member.campaign.masterless)


def campaigns_of_characters(user: User) -> dict[int, str]:
    slots = PartySlot.objects.filter(
        Q(player__user=user) | Q(character__owner=user), campaign__deleted_at=None
    )
    return dict(slots.values_list("character", "campaign__name"))


def grant_seats(campaign: Campaign) -> None:
    """Sets the seats of all the campaign's battles, past ones too, so that a removed member cannot
    read them.
    """
    slots = list(campaign.slots.all())
    members = campaign.members.not_deleted().exclude(role=Member.Role.WAITING).select_related("user")
    number_namesakes(member.user for member in members)
    seats = {member.user: seat_of(member, slots) for member in members}
    stages = Stage.objects.filter(campaign=campaign)
    seat_in_closed(stages.filter(battle__closed=True).values_list("battle", flat=True), seats)
    for stage in stages.filter(battle__closed=False).select_related("battle"):
        if stage.battle:
            set_seats(stage.battle, seats)


def redraw_battle(campaign: Campaign) -> None:
    """Redraws the open battle's pages, whose dashboard shows who waits to be admitted."""
    for stage in campaign.stages.filter(status=Stage.Status.FIGHTING).select_related("battle"):
        if stage.battle:
            redraw(stage.battle)


def require_present(member: Member | None) -> None:
    if member and not Member.objects.filter(pk=member.pk).exclude(role=Member.Role.WAITING).exists():
        raise Refused(_("%(name)s is not at this table.") % {"name": member})


def require_free(slot: PartySlot, member: Member | None = None) -> None:
    slot.refresh_from_db()
    if slot.retired:
        raise Refused(_("%(character)s has retired.") % {"character": slot})
    if slot.player and slot.player != member:
        raise Refused(
            _("%(player)s has just taken %(character)s. Choose another character.")
            % {"player": slot.player, "character": slot}
        )


def take(member: Member, slot: PartySlot) -> None:
    with changing(member.campaign):
        require_present(member)
        require_free(slot, member)
        PartySlot.objects.filter(pk=slot.pk).update(player=member)
        grant_seats(member.campaign)


def give_up(member: Member, slot: PartySlot) -> None:
    with changing(member.campaign):
        member.slots.filter(pk=slot.pk).update(player=None)
        member.loans.filter(pk=slot.pk).update(lent_to=None)
        grant_seats(member.campaign)


def reseat(
    slot: PartySlot, seen: str, player: Member | None, *, lent_to: Member | None = None, resting: bool = False
) -> None:
    """For one stage, an absent player's character can sit out or be run by somebody else."""
    with changing(slot.campaign):
        require_present(player)
        require_present(lent_to)
        slot.refresh_from_db()
        stored = slot.seating
        slot.player, slot.lent_to, slot.resting = player, lent_to, resting
        if slot.retired or stored not in (seen, slot.seating):
            raise Refused(_("The seat of %(character)s has just changed. Look again.") % {"character": slot})
        slot.save()
        grant_seats(slot.campaign)
