from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import user_of
from battles import screens, services
from battles.access import mastered, seated
from battles.commands import from_form
from battles.forms import NewcomerForm, PauseForm
from battles.hosts import host_of
from battles.models import Battle, Pause
from battles.pages.actions import carry_out, note_tip
from battles.pages.buttons import encode
from battles.store import state_of
from common.regions import Live, live_page
from engine.data.commands import Overrule
from engine.data.refusals import Refusal
from rulebook.refusals import REFUSALS, describe

shows_and_takes = require_http_methods(["GET", "HEAD", "POST"])


def _overruled(data: QueryDict) -> str:
    return encode(*(c if isinstance(c, Overrule) else Overrule(c) for c in from_form(data)))


def _covers(request: HttpRequest, battle: Battle) -> list[str]:
    """The other players' characters that this browser plays for in this battle, with any change posted."""
    noted = request.session.get("covers", {})
    held = noted["units"] if noted.get("battle") == battle.pk else []
    asked = {*held, request.POST.get("cover")} - {request.POST.get("uncover")}
    covers = [key for key in state_of(battle).units if key in asked]
    if covers != held:
        request.session["covers"] = {"battle": battle.pk, "units": covers}
    return covers


@never_cache
@shows_and_takes
def battle_page(request: HttpRequest, pk: int) -> HttpResponse:
    battle, actor = seated(request.user, pk)
    trouble: dict[str, Any] = {}
    covers = _covers(request, battle) if actor.seat.referee else []
    if request.method == "POST" and not request.POST.keys() & {"cover", "uncover"}:
        try:
            carry_out(battle, actor, request.POST)
        except ValidationError as error:
            trouble = {"refusal": " ".join(error.messages)}
        except REFUSALS as refusal:
            overrulable = actor.seat.master and isinstance(refusal, Refusal) and refusal.objection
            trouble = {"refusal": describe(refusal), "overrule": overrulable and _overruled(request.POST)}
    host = host_of(battle, actor.seat, request)
    return live_page(
        request,
        "battles/battle.html",
        screens.seated(battle, actor, host, request.GET.get("unit", ""), covers),
        Live(f"battle/{battle.pk}", battle.revision, host.home_url if battle.closed else ""),
        status=409 if trouble else 200,
        host=host,
        master=actor.seat.master,
        **trouble,
    )


@require_POST
def tip(request: HttpRequest) -> HttpResponse:
    note_tip(user_of(request), request.POST)
    return HttpResponse(status=204)


@shows_and_takes
def newcomer(request: HttpRequest, pk: int) -> HttpResponse:
    battle, actor = mastered(request.user, pk)
    form = NewcomerForm(request.POST or None, state_of(battle).house_rules.modules)
    if form.is_valid():
        command = form.command(f"newcomer{battle.revision}")
        try:
            services.play(battle, actor, [command], key=form.cleaned_data["key"])
        except REFUSALS as refusal:
            form.add_error(None, describe(refusal))
        else:
            return redirect("battles:battle", pk)
    return render(request, "battles/newcomer.html", {"battle": battle, "form": form})


@shows_and_takes
def pause(request: HttpRequest, pk: int) -> HttpResponse:
    battle, _actor = mastered(request.user, pk)
    noted = Pause.objects.filter(battle=battle).values("note").first()
    form = PauseForm(request.POST or None, request.FILES or None, initial=dict(noted or {}))
    if form.is_valid():
        try:
            services.pause(battle, form.cleaned_data["note"], form.cleaned_data["photo"])
        except REFUSALS as refusal:
            form.add_error(None, describe(refusal))
        else:
            return redirect("battles:battle", pk)
    return render(request, "battles/pause.html", {"battle": battle, "form": form})


@never_cache
@require_safe
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    battle, _actor = mastered(request.user, pk)
    paused = get_object_or_404(Pause, battle=battle, photo__isnull=False)
    return HttpResponse(bytes(paused.photo or b""), content_type="image/jpeg")
