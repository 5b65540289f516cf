"""Writing the premise, chapters, endings and handouts, and showing them."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.changes import changing, require_between_stages, require_unfinished
from campaign.models import Campaign, PartySlot, Passage
from campaign.models.story import PASSAGE_LENGTH
from campaign.story.addresses import for_members
from characters.forms import Files
from common.forms.fields import NameField, NumberField, ProseField, RevisionField
from common.refusals import Refused, Stale, listed, require_free_name
from missions.pictures.fields import KeptPictureField

MOST_PASSAGES = 300
MOST_CHAPTERS = 100
Kind = Passage.Kind
KINDS = {
    Kind.PREMISE: _("The premise"),
    Kind.CHAPTER: _("A chapter"),
    Kind.ENDING: _("An ending"),
    Kind.HANDOUT: _("A handout"),
}


class PassageForm(forms.Form):
    revision = RevisionField()
    chapter = NumberField(
        1, MOST_CHAPTERS, label=_("Which chapter?"), help_text=_("Each 6 victory points begin the next.")
    )
    title = NameField(label=_("Title"))
    text = ProseField(
        label=_("Text"),
        max_length=PASSAGE_LENGTH,
        rows=10,
        help_text=_("You can use **bold**, *italics*, - lists and > quotations."),
    )

    def __init__(self, data: QueryDict | None, files: "Files | None", passage: Passage, sender: User) -> None:
        self.passage = passage
        super().__init__(data, files, initial={name: getattr(passage, name) for name in self.base_fields})
        self.fields["picture"] = KeptPictureField(
            sender, passage.picture, address=for_members(passage.campaign_id)
        )
        if passage.kind != Kind.CHAPTER:
            del self.fields["chapter"]

    def save(self) -> Passage:
        answers: dict[str, Any] = dict(self.cleaned_data)
        revision = answers.pop("revision")
        for name, value in answers.items():
            setattr(self.passage, name, value)
        return save(self.passage, revision)


def _check_room(passage: Passage) -> None:
    others = passage.campaign.passages.exclude(pk=passage.pk)
    alike = others.filter(kind=passage.kind, chapter=passage.chapter)
    if passage.kind in (Kind.ENDING, Kind.HANDOUT):
        require_free_name(passage.title, alike.values_list("title", flat=True))
    elif written := alike.first():
        raise Refused(gettext("That is written already, as “%(title)s”.") % {"title": written})
    if others.count() >= MOST_PASSAGES:
        raise Refused(gettext("A campaign’s story holds %(most)s texts at most.") % {"most": MOST_PASSAGES})


def save(passage: Passage, revision: int) -> Passage:
    with changing(passage.campaign):
        require_unfinished(passage.campaign)
        _check_room(passage)
        if passage.pk is None:
            passage.save()
            return passage
        written = {name: getattr(passage, name) for name in ("chapter", "title", "text", "picture")}
        if not Passage.objects.filter(pk=passage.pk, revision=revision).update(
            revision=revision + 1, **written
        ):
            raise Stale
        passage.revision = revision + 1
        return passage


def delete(passage: Passage) -> None:
    campaign = passage.campaign
    with changing(campaign):
        require_unfinished(campaign)
        leading = campaign.planned_missions.filter(Q(ending_if_won=passage) | Q(ending_if_lost=passage))
        if names := listed([*leading, *campaign.stages.filter(last_passage=passage)]):
            raise Refused(gettext("First change what leads to this ending: %(names)s.") % {"names": names})
        campaign.passages.filter(pk=passage.pk).delete()


def show(handout: Passage, reader: PartySlot | None) -> None:
    """Puts a handout in the journal of one character's player or, with none, in everybody's and on the TV."""
    campaign = handout.campaign
    with changing(campaign):
        require_between_stages(campaign)
        shown = {"shown_after": campaign.stages.count(), "secret": reader is not None, "reader": reader}
        if campaign.passages.filter(pk=handout.pk, kind=Kind.HANDOUT).update(**shown) and reader is None:
            spotlight(campaign, handout.key)


def hide(handout: Passage) -> None:
    with changing(handout.campaign):
        require_unfinished(handout.campaign)
        Passage.objects.filter(pk=handout.pk).update(shown_after=None, secret=False, reader=None)


def spotlight(campaign: Campaign, key: str) -> None:
    """Has the TV show an entry of the journal. It shows only one that everybody may read."""
    with changing(campaign):
        campaign.spotlight = key[:80] if key.isprintable() else ""
        campaign.save(update_fields=["spotlight"])
