"""Anybody may play. A cookie names the step that this browser has reached, and is all that is kept."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.access import visitor_of
from battles.first_fight import calls
from battles.first_fight.moments import moment_named
from battles.first_fight.screen import screen
from battles.first_fight.taps import answer
from battles.pages.views import shows_and_takes
from common.pages import way_back
from common.regions import Live, live_page

COOKIE = "drappello_first_fight"
KEPT_FOR = timedelta(days=400)


@login_not_required
@never_cache
@shows_and_takes
def first_fight(request: HttpRequest) -> HttpResponse:
    reached = moment_named(request.COOKIES.get(COOKIE, ""))
    moment, nudge = answer(reached, request.POST) if request.method == "POST" else (reached, "")
    user = visitor_of(request)
    call = calls.calls_for([user.pk]).get(user.pk) if user else None
    back = way_back(request, reverse("home" if user else "rules"))
    response = live_page(
        request,
        "battles/first_fight/page.html",
        screen(moment, nudge=nudge, call=call, way_back=back),
        Live(f"{calls.TOPIC}/{user.pk}" if user else "", calls.revision_of(call)),
    )
    if moment is not reached:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, moment.name, KEPT_FOR, secure=secure, httponly=True, samesite="Lax")
    return response
