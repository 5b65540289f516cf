from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import user_of
from accounts.veils import require_unveiled
from battles.forecasts import sample
from battles.forecasts import services as forecasts
from battles.forecasts.balance import Evening
from battles.models import Forecast
from campaign.access import master_of, memberships
from campaign.forecasts import context, services
from campaign.forecasts.forms import ForecastForm, any_seed
from campaign.models import Campaign, Member
from campaign.pages import at_field, out_of_date, page, picked, showing_refusals
from common.pages import posted
from missions.models import Mission


def _forecaster(request: HttpRequest, pk: int, mission: int) -> tuple[Member, Mission]:
    master = master_of(request, pk)
    found = get_object_or_404(services.missions_open_to(master), pk=mission)
    require_unveiled(master.user, found)
    return master, found


@require_safe
def choose_party(request: HttpRequest, mission: int) -> HttpResponse:
    """Asks which campaign's party is to play a mission from the library."""
    found = get_object_or_404(Mission, pk=mission)
    owns = found.owner_id == request.user.pk
    require_unveiled(user_of(request), found)
    run = Q(pk__in=memberships(request).filter(role=Member.Role.MASTER).values("campaign"))
    campaigns = list(Campaign.objects.filter(run if owns else run & Q(planned_missions__mission=found)))
    if not (campaigns or owns):
        raise Http404
    if len(campaigns) == 1:
        return redirect("campaign:forecast", campaigns[0].pk, mission)
    parties = [
        (one, one.slots.serving().filter(resting=False).select_related("character")) for one in campaigns
    ]
    return render(request, "campaign/forecasts/parties.html", {"mission": found, "parties": parties})


@require_http_methods(["GET", "HEAD", "POST"])
def forecast(request: HttpRequest, pk: int, mission: int) -> HttpResponse:
    master, found = _forecaster(request, pk, mission)
    last = services.forecasts_of(master, found).filter(evening="").values("games").first()
    form = ForecastForm(posted(request), initial=dict(last or {}))
    if form.is_valid():
        with at_field(form):
            services.start(master, found, form.cleaned_data["seed"], form.cleaned_data["games"])
            return redirect("campaign:forecast", pk, mission)
    return page(
        request, master, "forecasts/forecast", section="stages", form=form, **context.context(master, found)
    )


@require_POST
def balance(request: HttpRequest, pk: int, mission: int) -> HttpResponse:
    master, found = _forecaster(request, pk, mission)
    with showing_refusals(request):
        if request.POST.get("evening") not in list(Evening):
            raise out_of_date()
        services.start(master, found, any_seed(), evening=Evening(request.POST["evening"]))
    return redirect("campaign:forecast", pk, mission)


@require_POST
def steer(request: HttpRequest, pk: int, mission: int) -> HttpResponse:
    """Takes the buttons of a forecast's page.

    Each button names its forecast, so that an old page cannot act on a newer one.
    """
    master, found = _forecaster(request, pk, mission)
    own = Forecast.objects.filter(user=master.user)
    with showing_refusals(request):
        if "accept" in request.POST:
            services.accept(master, picked(request, "accept", services.forecasts_of(master, found)))
            messages.success(request, _("“%(name)s” is saved.") % {"name": found})
        elif "decline" in request.POST:
            forecasts.forget([picked(request, "decline", own)])
        elif "retry" in request.POST:
            forecasts.retry(picked(request, "retry", own))
        else:
            forecasts.cancel(picked(request, "stop", own))
    return redirect("campaign:forecast", pk, mission)


@require_safe
def sample_game(request: HttpRequest, pk: int, mission: int) -> HttpResponse:
    master, found = _forecaster(request, pk, mission)
    row = services.forecasts_of(master, found).filter(evening="").first()
    if row is None or (game := row.sample_game) is None:
        return redirect("campaign:forecast", pk, mission)
    wanted, last = request.GET.get("step", ""), len(game.frames)
    number = min(max(1, int(wanted[:9])), last) if wanted.isdecimal() else 1
    return page(
        request,
        master,
        "forecasts/game",
        section="stages",
        mission=found,
        game=game,
        step=sample.step(row.subject.scenario([]), game, number),
        rounds=sample.rounds(game),
        previous=max(1, number - 1),
        next=min(last, number + 1),
        last=last,
    )
