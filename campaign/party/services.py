"""The party: who is in it, and the changes to a sheet that no stage brings."""

from collections.abc import Callable, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from battles.store import state_of
from campaign.changes import changing, require_between_stages, require_unfinished
from campaign.models import Campaign, Member, PartySlot, Reward, Stage
from campaign.party.personal import share_portrait
from campaign.party.veterans import leave_copy
from campaign.people.seats import grant_seats
from characters.models import Award, Character, Kind, Weapon
from characters.services import awards
from characters.services.sheets import save_character
from common.refusals import Refused
from engine.data.stats import MOST_CHARACTERS
from engine.names import is_taken
from missions.importing.offers import Offer
from missions.importing.services import name_to_import

# Writes a sheet and returns it, or returns None having written nothing.
Save = Callable[[], Character | None]


def is_full(campaign: Campaign) -> bool:
    return campaign.slots.serving().count() >= MOST_CHARACTERS


def _require_room(campaign: Campaign) -> None:
    require_unfinished(campaign)
    if is_full(campaign):
        raise Refused(
            _("A party has %(most)s characters at most. Retire one to make room.") % {"most": MOST_CHARACTERS}
        )


def names_in(campaign: Campaign, besides: PartySlot | None = None) -> list[str]:
    others = campaign.slots.serving().exclude(pk=besides.pk if besides else 0)
    return list(others.values_list("character__name", flat=True))


def require_new_name(campaign: Campaign, name: str, besides: PartySlot | None = None) -> None:
    if is_taken(name, names_in(campaign, besides)):
        raise Refused(_("The party already has a character called %(name)s.") % {"name": name})


def require_no_awards_pending(campaign: Campaign) -> None:
    require_unfinished(campaign)
    if campaign.stages.open().exclude(status=Stage.Status.FIGHTING).exists():
        raise Refused(_("Confirm the end of the stage before you change a sheet."))


def enlist(campaign: Campaign, character: Character, number: int = 0) -> PartySlot:
    """Adds a character to the party. A veteran of a finished campaign keeps all that it has earned.

    Its `number`, which gives it its emblem, is the next unless one is given.
    """
    with changing(campaign):
        if slot := campaign.slots.filter(character=character).first():
            return slot
        _require_room(campaign)
        require_new_name(campaign, character.name)
        # On PostgreSQL this makes two campaigns that want one veteran take turns.
        Character.objects.select_for_update().get(pk=character.pk)
        if character.slots.filter(current=True).exists():
            raise Refused(_("%(character)s is in another unfinished campaign.") % {"character": character})
        for former in PartySlot.objects.filter(character=character):
            leave_copy(former)
        last = campaign.slots.last()
        return campaign.slots.create(character=character, number=number or (last.number + 1 if last else 1))


def create(campaign: Campaign, name: str, save: Save) -> PartySlot | None:
    with changing(campaign):
        require_new_name(campaign, name)
        _require_room(campaign)
        character = save()
        return enlist(campaign, character) if character else None


def edit(slot: PartySlot, name: str, save: Save) -> Character | None:
    """Saves a change to a sheet. A battle in progress keeps the sheet that it began with."""
    with changing(slot.campaign):
        require_no_awards_pending(slot.campaign)
        if not Character.objects.filter(pk=slot.character_id, name=name).exists():
            require_new_name(slot.campaign, name, slot)
        character = save()
        share_portrait(slot)
        return character


def characters_of(master: Member) -> QuerySet[Character]:
    """This person's own characters, and those of every campaign that they are a master of."""
    theirs = Campaign.with_deleted.filter(members__user=master.user, members__role=Member.Role.MASTER)
    slots = PartySlot.objects.filter(campaign__in=theirs)
    served = Q(pk__in=slots.values("character")) | Q(pk__in=slots.values("veteran"))
    return Character.objects.filter(served | Q(owner=master.user)).exclude(slots__veteran__isnull=False)


def veterans(master: Member) -> QuerySet[Character]:
    return characters_of(master).exclude(slots__current=True).exclude(slots__campaign=master.campaign)


def import_characters(campaign: Campaign, offers: Sequence[Offer]) -> list[PartySlot]:
    """Adds the offered characters, all or none. Those that the party already has are skipped."""
    with changing(campaign):
        slots = []
        for offer in offers:
            sheets = [slot.character.to_engine("") for slot in campaign.slots.serving().with_sheets()]
            if name := name_to_import(offer, sheets):
                fields = {"name": name, "class_id": offer.model.class_id, **offer.columns()}
                character = save_character(Character(owner=campaign.owner, **fields), offer.weapons(Weapon))
                slots.append(enlist(campaign, character))
        return slots


def _in_the_open_stage(slot: PartySlot) -> bool:
    stage = slot.campaign.stages.open().first()
    if stage and stage.battle and stage.status == Stage.Status.FIGHTING:
        return slot.key in state_of(stage.battle).units
    return stage is not None


def retire(slot: PartySlot) -> None:
    with changing(slot.campaign):
        require_unfinished(slot.campaign)
        if _in_the_open_stage(slot):
            raise Refused(_("That has to wait until the open stage is over."))
        PartySlot.objects.filter(pk=slot.pk).update(retired=True, player=None, lent_to=None, resting=False)
        grant_seats(slot.campaign)


def has_played(slot: PartySlot) -> bool:
    fighting = slot.campaign.stages.filter(status=Stage.Status.FIGHTING).exists() and _in_the_open_stage(slot)
    awaited = Reward.with_set_aside.filter(
        stage__campaign=slot.campaign_id, handed_to__character=slot.character_id
    )
    return fighting or slot.participants.exists() or slot.rewards.exists() or awaited.exists()


def take_out(slot: PartySlot) -> None:
    """Removes a character that was brought in by mistake. It stays with its owner."""
    with changing(slot.campaign):
        require_unfinished(slot.campaign)
        if has_played(slot):
            raise Refused(
                _("%(character)s has played in this campaign, and can only retire.") % {"character": slot}
            )
        PartySlot.objects.filter(pk=slot.pk).delete()
        grant_seats(slot.campaign)


def recall(slot: PartySlot) -> None:
    with changing(slot.campaign):
        if PartySlot.objects.filter(pk=slot.pk, retired=True).exists():
            _require_room(slot.campaign)
            require_new_name(slot.campaign, slot.character.name)
            PartySlot.objects.filter(pk=slot.pk).update(retired=False)


def weapons_in(campaign: Campaign) -> QuerySet[Weapon]:
    bearers = campaign.slots.serving().values("character")
    return (
        Weapon.objects.filter(character__in=bearers).select_related("character").order_by("character", "pk")
    )


def hand_over(slot: PartySlot, award: Award, weapon: Weapon) -> None:
    with changing(slot.campaign):
        require_between_stages(slot.campaign)
        if award.character_id != slot.character_id or weapon not in weapons_in(slot.campaign):
            raise Refused(_("A modification can go only to a weapon in this party."))
        awards.hand_over(award, weapon)


def remove_scar(slot: PartySlot, award: Award) -> None:
    with changing(slot.campaign):
        require_no_awards_pending(slot.campaign)
        if award.kind != Kind.SCAR or award.character_id != slot.character_id:
            raise Refused(_("Only a scar can be removed."))
        awards.remove_award(award)
