from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.access import organiser_of
from campaign.masterless import services
from campaign.pages import page, showing_refusals
from common.pages import way_back


@require_http_methods(["GET", "HEAD", "POST"])
def take_over(request: HttpRequest, pk: int) -> HttpResponse:
    organiser = organiser_of(request, pk)
    if request.method == "POST":
        with showing_refusals(request):
            services.take_over(organiser)
    if organiser.campaign.masterless:
        return page(request, organiser, "settings/take_over")
    return redirect(way_back(request, organiser.campaign.get_absolute_url()))


@require_POST
def go_without(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = organiser_of(request, pk).campaign
    with showing_refusals(request):
        services.go_without(campaign)
        messages.success(request, _("From now on the campaign has no master."))
    return redirect(campaign)
