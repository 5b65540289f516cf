"""Who may get in, and at which tables they sit. A restore takes play back in time, and leaves these be."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.guests import delete_if_unused
from accounts.models import GuestKey, Invitation, ResetLink, Token, User, new_token
from accounts.names import username_for
from campaign.models import Campaign, Member, PartySlot, Pass
from campaign.models.campaigns import new_code
from campaign.people import members, seats
from engine.names import free_name
from skirmish import services as skirmishes
from skirmish.models import Player, Skirmish

_LINKS: dict[type[Model], dict[str, Callable[[], str]]] = {
    Campaign: {"invitation": new_token, "code": new_code, "screen": new_token},
    Skirmish: {"invitation": new_token},
}


class Access(NamedTuple):
    """Rows of the database that is being replaced."""

    users: dict[int, User]
    keys: list[Model]
    sessions: list[Session]
    campaigns: dict[int, Campaign]
    members: list[Member]
    passes: list[Pass]
    skirmishes: dict[int, Skirmish]
    players: list[Player]


@transaction.atomic
def read() -> Access:
    return Access(
        users=User.objects.in_bulk(),
        keys=[row for model in (Token, GuestKey, ResetLink, Invitation) for row in model.objects.all()],
        sessions=list(Session.objects.all()),
        campaigns=Campaign.with_deleted.only(
            "created_at", "owner", "admits_each", *_LINKS[Campaign]
        ).in_bulk(),
        members=list(Member.objects.all()),
        passes=list(Pass.objects.all()),
        skirmishes=Skirmish.objects.only("created_at", *_LINKS[Skirmish]).in_bulk(),
        players=list(Player.objects.all()),
    )


def is_of_the_same_people(now: Access) -> bool:
    """Not so if one id has gone to two people or seats, as it does when two copies are both used."""
    users = User.objects.filter(pk__in=now.users)
    joined = {member.pk: member.joined_at for member in now.members}
    tables = {player.pk: player.skirmish_id for player in now.players}
    return (
        0 < len(_in_both(users, now.users)) == len(users)
        and all(joined.get(pk, at) == at for pk, at in Member.objects.values_list("pk", "joined_at"))
        and all(tables.get(pk, own) == own for pk, own in Player.objects.values_list("pk", "skirmish"))
    )


def keep(now: Access) -> None:
    """Writes it into the backup that this thread is connected to. Accounts that were deleted come back."""
    deleted = list(User.objects.exclude(pk__in=now.users))
    _keep_accounts(now)
    _keep_campaigns(now)
    _keep_skirmishes(now)
    for user in deleted:
        delete_if_unused(user)
    Session.objects.all().delete()


def keep_sessions(now: Access) -> None:
    """Safe in any backup: Django ends a session whose account or password is another's."""
    _write(now.sessions)


def _in_both(rows: QuerySet[Any], now: dict[int, Any]) -> list[Any]:
    """Another install gives the same ids to other things, so their dates are compared too."""
    return [row for row in rows if row.pk in now and now[row.pk].created_at == row.created_at]


def _write(rows: Iterable[Model]) -> None:
    for row in rows:
        # As fixtures are loaded: with their own ids and dates.
        row.save_base(raw=True)


def _keep_accounts(now: Access) -> None:
    holders = {user.username: user.pk for user in now.users.values()}
    names = [*User.objects.values_list("username", flat=True), *holders]
    for user in User.objects.filter(username__in=holders):
        if holders[user.username] != user.pk:
            names.append(name := free_name(user.name, names))
            User.objects.filter(pk=user.pk).update(name=name, username=username_for(name))
    _write(now.users.values())
    for model in (Token, GuestKey, ResetLink):
        model.objects.filter(user__in=now.users).delete()
    Invitation.objects.all().delete()
    _write(now.keys)


def _keep_links(table: Campaign | Skirmish, now: dict[int, Any]) -> None:
    """A link that a sequel has taken over was not revoked."""
    rows = type(table)._base_manager
    for field, draw in _LINKS[type(table)].items():
        if all(getattr(other, field) != getattr(table, field) for other in now.values()):
            link = getattr(now[table.pk], field)
            rows.filter(pk=table.pk).update(**{field: draw() if rows.filter(**{field: link}) else link})


def _keep_campaigns(now: Access) -> None:
    slots = set(PartySlot.objects.values_list("pk", flat=True))
    for campaign in _in_both(Campaign.with_deleted.all(), now.campaigns):
        present = now.campaigns[campaign.pk]
        seated = {member.pk: member for member in now.members if member.campaign_id == campaign.pk}
        # Whoever inherited it from a deleted account gives it back.
        if (
            not campaign.members.filter(user=present.owner_id).exists()
            and present.owner_id != campaign.owner_id
        ):
            seated = {pk: member for pk, member in seated.items() if member.user_id != present.owner_id}
        for member in campaign.members.filter(user__in=now.users).exclude(pk__in=seated):
            members.unseat(member, removed=False)
        for member in seated.values():
            member.wish_id = member.wish_id if member.wish_id in slots else None
        _write(seated.values())
        campaign.passes.all().delete()
        _write(one for one in now.passes if one.campaign_id == campaign.pk)
        _keep_links(campaign, now.campaigns)
        Campaign.with_deleted.filter(pk=campaign.pk).update(admits_each=present.admits_each)
        seats.grant_seats(campaign)


def _keep_skirmishes(now: Access) -> None:
    for skirmish in _in_both(Skirmish.objects.all(), now.skirmishes):
        skirmish.players.filter(user__in=now.users).delete()
        _write(player for player in now.players if player.skirmish_id == skirmish.pk)
        _keep_links(skirmish, now.skirmishes)
        skirmishes.grant_seats(skirmish)
