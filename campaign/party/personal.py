"""What a player may change of their own character: its portrait, its story, and a line for each award."""

import hashlib

from django.utils.translation import gettext as _

from campaign.changes import changing, changing_any
from campaign.models import Member, PartySlot
from campaign.party.veterans import lineage
from campaign.people.seats import redraw_battle
from characters.models import Award, Character
from characters.portraits import Frame, framed
from characters.services.sheets import framing_of, portrait_of, set_portrait
from common.refusals import Refused


def may_write(member: Member, slot: PartySlot) -> bool:
    """A veteran that has gone on to another campaign is in the hands of whoever has it there."""
    if not slot.belongs_to(member):
        return False
    now = PartySlot.objects.filter(character=slot.veteran_id, campaign__deleted_at=None)
    if not slot.veteran_id or (later := now.first()) is None:
        return True
    return any(map(later.belongs_to, later.campaign.members.filter(user=member.user)))


def _redraw(slot: PartySlot) -> None:
    """The other campaigns that show this character."""
    for pk in PartySlot.objects.filter(character__in=lineage(slot)).values_list("campaign", flat=True):
        with changing_any(pk) as campaign:
            if campaign:
                redraw_battle(campaign)


def whole_picture(character: Character) -> bytes | None:
    framing = framing_of(character)
    return framing.whole if framing else portrait_of(character)


def frame_portrait(slot: PartySlot, frame: Frame, picture: bytes | None = None) -> None:
    """Frames a new picture, or else the one that it has. Its finished campaigns follow (CAREER-5)."""
    whole = picture or whole_picture(slot.character)
    if whole is None:
        raise Refused(_("Choose a picture first."))
    jpeg = framed(whole, frame)
    with changing(slot.campaign):
        slot.refresh_from_db()
        for character in lineage(slot):
            set_portrait(character, jpeg, whole, frame)
        _redraw(slot)


def remove_portrait(slot: PartySlot) -> None:
    with changing(slot.campaign):
        slot.refresh_from_db()
        for character in lineage(slot):
            set_portrait(character, None)
        _redraw(slot)


def share_portrait(slot: PartySlot) -> None:
    """Gives the character's copies the portrait that the master's editor has just set."""
    character = Character.objects.get(pk=slot.character_id)
    for copy in lineage(slot).exclude(portrait_tag=character.portrait_tag):
        set_portrait(copy, portrait_of(character))
        _redraw(slot)


def story_version(biography: str, notes: str) -> str:
    return hashlib.sha256(f"{biography}\0{notes}".encode()).hexdigest()[:16]


def write_story(slot: PartySlot, biography: str, notes: str, seen: str) -> None:
    """`seen` is the `story_version` that the writer began from."""
    with changing(slot.campaign):
        slot.refresh_from_db()
        stored = Character.objects.filter(pk=slot.character_id)
        if story_version(*stored.values_list("biography", "notes").get()) not in (
            seen,
            story_version(biography, notes),
        ):
            raise Refused(
                _("Somebody changed this while you were writing. Save again to replace it with yours.")
            )
        stored.update(notes=notes)
        lineage(slot).update(biography=biography)
        _redraw(slot)


def write_note(slot: PartySlot, award: Award, note: str) -> None:
    with changing(slot.campaign):
        slot.refresh_from_db()
        if slot.veteran_id or not slot.character.awards.filter(pk=award.pk).update(note=note):
            raise Refused(_("That award is no longer on this sheet."))
