"""Deleting and recovering a campaign, and where its pages send whoever has lost their seat."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_of
from campaign.home import deletion
from campaign.models import Campaign, Member
from campaign.models.campaigns import RECOVERY_DAYS
from campaign.pages import showing_refusals
from common.pages import way_back
from common.refusals import listed


def _mastered(request: HttpRequest, pk: int) -> Campaign:
    """Deleted or not, so that a double tap ends where a single one does."""
    rows = Campaign.with_deleted.filter(members__user=user_of(request), members__role=Member.Role.MASTER)
    return get_object_or_404(rows, pk=pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _mastered(request, pk)
    with showing_refusals(request):
        deletion.delete(pk)
        said = _("“%(campaign)s” is deleted. You can recover it from this page for %(days)s days.")
        messages.success(request, said % {"campaign": campaign, "days": RECOVERY_DAYS})
    return redirect("campaign:list")


@require_POST
def recover(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = _mastered(request, pk)
    with showing_refusals(request):
        copied = deletion.recover(pk)
        messages.success(request, _("“%(campaign)s” is back.") % {"campaign": campaign})
        if copied:
            said = _("These characters joined another campaign meanwhile, so this one has copies: %(names)s.")
            messages.info(request, said % {"names": listed(copied)})
        return redirect(campaign)
    return redirect("campaign:list")


@login_not_required
@require_safe
def left(request: HttpRequest) -> HttpResponse:
    screen = request.GET.get("topic") == "screen"
    return render(request, "campaign/home/left.html", {"screen": screen, "back": way_back(request, "")})
