from collections.abc import Callable, Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import master, owned, user_of, visitor_of
from accounts.forms import JoinForm
from accounts.guest_keys import sign_in
from accounts.links import link_to, origins
from common.pages import posted
from common.refusals import Refused
from common.search import Found, query_in, search
from missions.boards.drawing import draw, draw_canvas
from missions.needs.words import lines_of
from skirmish import exports, people, services
from skirmish.access import played_by, playing
from skirmish.briefing import Briefing, briefing_of
from skirmish.forms import ChoicesForm
from skirmish.models import Skirmish
from skirmish.printing import needs_of_plan
from skirmish.results import Result, result_of
from skirmish.squads.offers import offers

TO_A_PAGE = 20


def _rows(skirmishes: Iterable[Skirmish]) -> list[tuple[Skirmish, Briefing, Result | None]]:
    return [(one, briefing_of(one.plan), result_of(one)) for one in skirmishes]


def _history(request: HttpRequest) -> tuple[Found, list[Skirmish]]:
    """The page of finished skirmishes that is asked for. A plan is large, so only a search reads them all."""
    finished = played_by(request.user).exclude(finished_at=None).order_by("-finished_at", "-pk")
    listed = finished if query_in(request.GET) else finished.only("pk")
    found = search(request.GET, listed, lambda one: (one.name, one.plan.band), TO_A_PAGE)
    return found, list(finished.filter(pk__in=[one.pk for one in found.page.items]))


def _attempt(request: HttpRequest, change: Callable[[], object]) -> bool:
    try:
        change()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return False
    return True


def _number(request: HttpRequest, name: str) -> int:
    """-1, which names nothing, if it is not one."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else -1


def index(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if request.method == "POST" or not user_of(request).is_guest:
        owner = master(request)
        squads, last = offers(owner), Skirmish.objects.filter(owner=owner).first()
        lineups = {offer.key: offer.lineup for offer in squads}
        form = ChoicesForm(posted(request), lineups, last.plan.choices if last else None, owner)
        if request.GET.get("squad") in lineups:
            form.initial["squad"] = request.GET["squad"]
        if form.is_valid():
            return redirect(services.create(owner, form.choices()))
        context = {"form": form, "squads": list(zip(form["squad"], squads, strict=True))}
    unfinished = played_by(request.user).filter(finished_at=None)
    found, past = _history(request)
    context |= {"open": _rows(unfinished), "history": _rows(past), "found": found}
    return render(request, "skirmish/index.html", context | {"formats": exports.FORMATS})


@require_safe
def skirmish_page(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish, user = playing(request, pk)
    briefing = briefing_of(skirmish.plan)
    context = {
        "skirmish": skirmish,
        "briefing": briefing,
        "needs": lines_of(needs_of_plan(skirmish.plan)),
        "result": result_of(skirmish),
        "map": draw(briefing.board, secrets=False),
        "glance": draw_canvas(briefing.board),
        "is_owner": skirmish.owner_id == user.pk,
        "players": skirmish.players.select_related("user"),
        "link": link_to(request, reverse("skirmish:invitation", args=[skirmish.invitation])),
        "reachable": bool(origins(request)),
        "formats": exports.FORMATS,
    }
    return render(request, "skirmish/skirmish.html", context)


@require_POST
def draw_again(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish, _user = playing(request, pk)
    _attempt(request, lambda: services.draw_again(skirmish, _number(request, "seed")))
    return redirect(skirmish)


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish, _user = playing(request, pk)
    if _attempt(request, lambda: services.start(skirmish, _number(request, "seed"))):
        return redirect("battles:battle", skirmish.battle_id)
    return redirect(skirmish)


@require_POST
def finish(request: HttpRequest, pk: int, *, give_up: bool = False) -> HttpResponse:
    skirmish, user = playing(request, pk)
    _attempt(request, lambda: services.finish(skirmish, user, give_up=give_up))
    return redirect(skirmish)


@require_POST
def delete_skirmish(request: HttpRequest, pk: int) -> HttpResponse:
    if _attempt(request, lambda: services.delete(owned(request, Skirmish, pk))):
        messages.success(request, _("The skirmish is deleted."))
    return redirect("skirmish:index")


@require_POST
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish = owned(request, Skirmish, pk)
    if _attempt(request, lambda: people.replace_invitation(skirmish)):
        messages.success(request, _("The old link no longer works."))
    return redirect(skirmish)


@require_POST
def remove_player(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish = owned(request, Skirmish, pk)
    _attempt(request, lambda: people.remove(skirmish, _number(request, "player")))
    return redirect(skirmish)


@login_not_required
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """The page of the invitation link. Only a POST joins, since chat apps open links to preview them."""
    skirmish = Skirmish.objects.filter(invitation=token, finished_at=None).first()
    if skirmish is None:
        return render(request, "skirmish/dead_link.html", status=404)
    user = visitor_of(request)
    if user and skirmish.players.filter(user=user).exists():
        return redirect(skirmish)
    form = JoinForm(posted(request))
    returning = "" if user else request.POST.get("player", "")
    if user or returning:
        del form.fields["name"]
    if form.is_valid():
        key = form.cleaned_data["key"]
        try:
            if returning:
                joined = people.come_back(skirmish, returning, key=key)
            else:
                joined = people.join(skirmish, user or form.cleaned_data["name"], key=key)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if user is None:
                sign_in(request, joined)
            return (
                redirect("battles:battle", skirmish.battle_id) if skirmish.battle_id else redirect(skirmish)
            )
    context = {"name": skirmish.name, "form": form, "guests": () if user else people.guests_of(skirmish)}
    return render(request, "skirmish/invitation.html", context)


@require_safe
def export(request: HttpRequest, extension: str, pk: int | None = None) -> HttpResponse:
    """One skirmish, or a page of the history: whole logs are worded within the request."""
    if pk is None:
        chosen = _history(request)[1][::-1]
    else:
        chosen = list(played_by(request.user).exclude(finished_at=None).filter(pk=pk))
    if extension not in exports.FORMATS or (pk is not None and not chosen):
        raise Http404
    _name, content_type, write = exports.FORMATS[extension]
    stem = slugify(_("Skirmishes") if pk is None else f"{_('Skirmish')} {pk}")
    response = HttpResponse(write(exports.records(chosen)), content_type)
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem}.{extension}"))
    return response
