"""Who may get in, and at which tables they sit. A restore takes play back in time, and leaves these be."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model

from accounts.guests import delete_if_unused
from accounts.models import GuestKey, Invitation, ResetLink, Token, User, new_token
from accounts.names import username_for
from campaign.models import Campaign, Member, Pass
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
    """Writes it into the backup that this thread is connected to.

    An account that was deleted comes back signed out, and only to the campaigns that it owned.
    """
    deleted = list(User.objects.exclude(pk__in=now.users))
    _keep_accounts(now)
    _keep_campaigns(now)
    _keep_skirmishes(now)
    for user in deleted:
        delete_if_unused(user)
    Session.objects.all().delete()


def keep_sessions(now: Access) -> None:
    """Safe in any backup: Django ends a session whose account or password is another's."""
    users = set(map(str, now.users))
    _write(session for session in now.sessions if session.get_decoded().get(SESSION_KEY) in users)


def _in_both(rows: Iterable[Any], now: dict[int, Any]) -> list[Any]:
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
    for model in (Token, ResetLink, Invitation):
        model.objects.all().delete()
    GuestKey.objects.filter(user__in=now.users).delete()
    _write(now.keys)


def _keep_links(table: Campaign | Skirmish, present: Model, others: Collection[Model]) -> None:
    """A link that is one of the others' now was not revoked: a sequel has taken it over."""
    rows = type(table)._base_manager
    for field, draw in _LINKS[type(table)].items():
        if all(getattr(other, field) != getattr(table, field) for other in others):
            link = getattr(present, field)
            rows.filter(pk=table.pk).update(**{field: draw() if rows.filter(**{field: link}) else link})


def _keep_members(campaign: Campaign, now: Access) -> None:
    owner, slots = now.campaigns[campaign.pk].owner_id, set(campaign.slots.values_list("pk", flat=True))
    seated = {member.pk: member for member in now.members if member.campaign_id == campaign.pk}
    # Whoever inherited it from a deleted account gives it back.
    if owner != campaign.owner_id and not campaign.members.filter(user=owner).exists():
        seated = {pk: member for pk, member in seated.items() if member.user_id != owner}
    for member in campaign.members.exclude(pk__in=seated).exclude(user=campaign.owner_id):
        members.unseat(member, removed=False)
    for member in seated.values():
        member.wish_id = member.wish_id if member.wish_id in slots else None
    _write(seated.values())
    campaign.passes.all().delete()
    _write(one for one in now.passes if one.campaign_id == campaign.pk)


def _follow_prequel(sequel: Campaign, prequel: Campaign, now: Access) -> None:
    """A sequel that comes back lacks whoever has left the campaign before it since."""
    seated = {member.pk: member.user_id for member in now.members if member.campaign_id == prequel.pk}
    left = [member.user_id for member in prequel.members.all() if seated.get(member.pk) != member.user_id]
    for member in sequel.members.filter(user__in=left).exclude(user=sequel.owner_id):
        members.unseat(member, removed=True)


def _keep_campaigns(now: Access) -> None:
    """Sequels go first, since they have the better claim to a link."""
    campaigns = Campaign.with_deleted.order_by("-pk").in_bulk()
    shared = {campaign.pk for campaign in _in_both(campaigns.values(), now.campaigns)}
    for campaign in campaigns.values():
        known: Campaign | None = campaign
        while known and known.pk not in shared:
            known = campaigns.get(known.prequel_id or 0)
        if known is campaign:
            _keep_members(campaign, now)
            admits_each = now.campaigns[campaign.pk].admits_each
            Campaign.with_deleted.filter(pk=campaign.pk).update(admits_each=admits_each)
        elif known:
            _follow_prequel(campaign, known, now)
        if known:
            _keep_links(campaign, now.campaigns[known.pk], now.campaigns.values())
            seats.grant_seats(campaign)


def _keep_skirmishes(now: Access) -> None:
    for skirmish in _in_both(Skirmish.objects.all(), now.skirmishes):
        skirmish.players.all().delete()
        _write(player for player in now.players if player.skirmish_id == skirmish.pk)
        _keep_links(skirmish, now.skirmishes[skirmish.pk], now.skirmishes.values())
        skirmishes.grant_seats(skirmish)
