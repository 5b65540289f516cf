"""Calls back from the guided fight a player who has been admitted, and has yet to take a character."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from battles.first_fight.calls import Call
from campaign.models import Member, PartySlot


def to_choose_a_character(users: Collection[int]) -> dict[int, Call]:
    players = Member.objects.not_deleted().filter(
        ~Exists(PartySlot.objects.filter(player=OuterRef("pk"))),
        user__in=users,
        role=Member.Role.PLAYER,
        campaign__finished=False,
    )
    return {
        user: Call(_("You are in: choose a character"), reverse("campaign:campaign", args=[campaign]))
        for user, campaign in players.values_list("user", "campaign")
    }
