"""Making a campaign and setting its house rules."""

from collections.abc import Mapping

import msgspec
from django.db import transaction

from accounts.models import User
from campaign.changes import changing, require_unfinished
from campaign.masterless.services import go_without
from campaign.models import Campaign, Member
from campaign.party.services import enlist
from campaign.people.seats import grant_seats
from campaign.story.starter import starter_campaign, write_starter
from characters.models import Kind, Table
from characters.services.tables import standard_table
from characters.starter import create_party
from common.refusals import Stale
from engine.data.setup import HouseRules


def made_already(owner: User | None, name: str, key: str) -> Campaign | None:
    if not (owner and key):
        return None
    # On PostgreSQL this makes the two requests of a double click take turns.
    User.objects.select_for_update().get(pk=owner.pk)
    return Campaign.objects.filter(owner=owner, name=name, form_key=key).first()


@transaction.atomic
def create(owner: User | None, name: str, *, key: str = "") -> Campaign:
    if campaign := made_already(owner, name, key):
        return campaign
    campaign = Campaign.objects.create(
        name=name,
        owner=owner,
        form_key=key,
        modifications=standard_table(Kind.MODIFICATION),
        scars=standard_table(Kind.SCAR),
        prestige=standard_table(Kind.PRESTIGE),
    )
    if owner:
        campaign.members.create(user=owner, role=Member.Role.MASTER)
    return campaign


@transaction.atomic
def create_starter(owner: User | None, *, key: str = "", masterless: bool = False) -> Campaign:
    campaign = create(owner, starter_campaign().name, key=key)
    if not campaign.planned_missions.exists():
        for character in create_party(owner):
            enlist(campaign, character)
        write_starter(campaign)
        if masterless:
            go_without(campaign)
    return campaign


def configure(
    campaign: Campaign, name: str, rules: HouseRules, tables: Mapping[str, Table], revision: int
) -> None:
    """Saves the name, house rules and tables.

    A stage that has begun has its own copy of the house rules, and keeps it.
    """
    with changing(campaign):
        if revision != campaign.settings_revision:
            raise Stale
        if rules != campaign.house_rules or any(tables[kind] != campaign.table(kind) for kind in Kind):
            require_unfinished(campaign)
        campaign.name, campaign.rules = name, msgspec.to_builtins(rules)
        campaign.modifications = tables[Kind.MODIFICATION]
        campaign.scars, campaign.prestige = tables[Kind.SCAR], tables[Kind.PRESTIGE]
        campaign.settings_revision += 1
        campaign.save()


def adopt(user: User, **_signal: object) -> None:
    for campaign in Campaign.objects.filter(owner=None):
        with changing(campaign):
            campaign.owner = user
            campaign.save(update_fields=["owner"])
            campaign.members.create(user=user, role=Member.Role.MASTER)
            grant_seats(campaign)
