from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import member_of, organiser_of
from campaign.models import Member, Proposal
from campaign.models.party import REPLY_LENGTH
from campaign.pages import at_field, number_in, page, picked, picked_or_none, showing_refusals
from campaign.party import proposals
from campaign.party.roster import proposal_portrait_url
from campaign.party.sources import chosen_template
from characters.drafts import Draft
from characters.forms import SheetEditor
from common.pages import posted
from common.refusals import Refused
from rulebook import keywords


def propose(request: HttpRequest, pk: int) -> HttpResponse:
    """A player's page for proposing a character.

    With a template it starts afresh, and otherwise changes the player's proposal. A template replaces only
    the proposal that its link names, so that Back after sending is harmless.
    """
    member = member_of(request, pk)
    proposal, template = Proposal.objects.filter(member=member).first(), chosen_template(request)
    if (
        template
        and proposal
        and request.method != "POST"
        and request.GET.get("replaces") != str(proposal.revision)
    ):
        return redirect("campaign:propose", pk)
    if template:
        draft = template
    elif proposal:
        template, draft = proposal.origin, proposal.draft
    else:
        return redirect(member.campaign)
    character, weapons = draft.build(None)
    character.revision = proposal.revision if proposal else 0
    editor = SheetEditor(
        posted(request), request.FILES, character, weapons, member.campaign.house_rules.modules
    )
    if editor.is_valid():
        with at_field(editor.form):
            answers = editor.form.cleaned_data
            editor.form.fill(character)
            draft = Draft.of(character, editor.weapons.wanted())
            proposals.propose(member, template, draft, answers["revision"], answers["portrait"])
            return redirect(member.campaign)
    return page(
        request,
        member,
        "party/propose",
        editor=editor,
        origin=template,
        portrait=proposal and proposal_portrait_url(proposal),
    )


@require_safe
def portrait(request: HttpRequest, pk: int, proposal: int) -> HttpResponse:
    member = member_of(request, pk)
    seen = Proposal.objects.filter(member__campaign=member.campaign, portrait__isnull=False)
    found = get_object_or_404(seen if member.is_organiser else seen.filter(member=member), pk=proposal)
    return HttpResponse(bytes(found.portrait or b""), content_type="image/jpeg")


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    proposals.withdraw(member)
    return redirect(member.campaign)


def _proposal(request: HttpRequest, master: Member) -> Proposal:
    return picked(request, "proposal", Proposal.objects.filter(member__campaign=master.campaign))


@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        retiring = picked_or_none(request, "place", master.campaign.slots.serving())
        slot = proposals.approve(
            _proposal(request, master), number_in(request, "revision"), retiring=retiring
        )
        # The player was not told, since that would give away what the enemies are.
        keywords.warn(request, keywords.named_by(slot.character.to_engine("")))
    return redirect(master.campaign)


def _reply(request: HttpRequest) -> str:
    try:
        return str(forms.CharField(max_length=REPLY_LENGTH, required=False).clean(request.POST.get("reply")))
    except forms.ValidationError:
        raise Refused(_("Write a reply of %(most)s characters at most.") % {"most": REPLY_LENGTH}) from None


@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    with showing_refusals(request):
        proposals.decline(_proposal(request, master), number_in(request, "revision"), _reply(request))
    return redirect(master.campaign)
