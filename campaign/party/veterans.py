"""A sheet is in one campaign only. A veteran that goes on to another leaves a copy in its place."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Campaign, PartySlot
from characters.archive import character_record
from characters.models import Character
from characters.services.copies import duplicate
from common.refusals import Refused


def leave_copy(slot: PartySlot) -> None:
    """Gives a slot a copy of its character.

    A migration calls this with its own models, so it names no model.
    """
    veteran = slot.character
    slot.character, slot.veteran = duplicate(veteran, slot.campaign.owner_id), veteran
    slot.save(update_fields=["character", "veteran"])
    # The base manager also has the rewards that are set aside.
    rewards = slot.rewards.model._base_manager.filter(stage__campaign=slot.campaign_id)
    copies = {weapon.number: weapon for weapon in slot.character.weapons.all()}
    for weapon in veteran.weapons.all():
        rewards.filter(weapon=weapon).update(weapon=copies[weapon.number])
        rewards.filter(handed_to=weapon).update(handed_to=copies[weapon.number])


def lineage(slot: PartySlot) -> QuerySet[Character]:
    """A slot's character in all its campaigns: the veteran itself, and every copy that it has left."""
    veteran = slot.veteran_id or slot.character_id
    return Character.objects.filter(
        Q(pk=veteran) | Q(pk__in=PartySlot.objects.filter(veteran=veteran).values("character"))
    )


def kept_copies(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(slots__campaign=campaign, slots__veteran__isnull=False)


def _lock_characters(campaign: Campaign) -> None:
    """On PostgreSQL the locks make a campaign that wants one of its characters right now wait its turn."""
    theirs = Q(pk__in=campaign.slots.values("character")) | Q(pk__in=campaign.slots.values("veteran"))
    list(Character.objects.select_for_update().filter(theirs).values_list("pk"))


def _serves_elsewhere(slot: PartySlot) -> bool:
    """Whether its veteran is in a later campaign, or an unfinished one, that is not deleted."""
    its_own = PartySlot.objects.filter(Q(character=slot.veteran) | Q(veteran=slot.veteran))
    return its_own.filter(Q(pk__gt=slot.pk) | Q(current=True), campaign__deleted_at=None).exists()


def why_it_stays_finished(campaign: Campaign) -> str:
    """Blank if the campaign can be played again."""
    if not campaign.finished:
        return ""
    if sequel := campaign.sequels.first():
        return _("To take the finale back, first delete its sequel, “%(sequel)s”.") % {"sequel": sequel}
    if slot := next(filter(_serves_elsewhere, campaign.slots.exclude(veteran=None)), None):
        wording = _("%(character)s has joined another campaign since, so this one stays finished.")
        return wording % {"character": slot}
    return ""


def require_nobody_moved_on(campaign: Campaign) -> None:
    _lock_characters(campaign)
    if reason := why_it_stays_finished(campaign):
        raise Refused(reason)


def _reunite(veteran: Character, character: Character) -> None:
    """They are alike, so the veteran's row is needed only as the copy of a campaign that holds it."""
    veteran.former_slots.update(veteran=character)
    if not veteran.slots.update(veteran=character):
        veteran.delete()


def resume(campaign: Campaign) -> list[PartySlot]:
    """The campaign is played again, so its copies become characters of their own.

    Returns the slots whose veteran is now another character: it serves elsewhere, or it has changed.
    """
    parted = []
    _lock_characters(campaign)
    for slot in list(campaign.slots.exclude(veteran=None)):
        veteran, free = slot.veteran, not _serves_elsewhere(slot)
        assert veteran is not None
        campaign.slots.filter(pk=slot.pk).update(veteran=None)
        if free and character_record(veteran) == character_record(slot.character):
            _reunite(veteran, slot.character)
            continue
        if free:
            veteran.former_slots.filter(pk__lt=slot.pk).update(veteran=slot.character)
        # Should the veteran ever join this party, taking a stage back must not reach it.
        sources = [stage.source for stage in campaign.stages.all()]
        veteran.awards.filter(source__in=sources).update(source="")
        veteran.history.filter(source__in=sources).update(source="")
        parted.append(slot)
    return parted
