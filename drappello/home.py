"""The first page, which is about campaigns unless a guest has come only for a skirmish."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.access import user_of
from campaign.access import memberships
from campaign.home import views as campaigns
from skirmish.access import played_by


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    skirmishes = played_by(request.user)
    if not user_of(request).is_guest or memberships(request).exists() or not skirmishes.exists():
        return campaigns.home(request)
    unfinished = list(skirmishes.filter(finished_at=None)[:2])
    return redirect(unfinished[0] if len(unfinished) == 1 else "skirmish:index")
