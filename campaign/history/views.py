from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.access import member_of
from campaign.history.chronicle import chronicle
from campaign.history.exports import download
from campaign.pages import page
from engine.data.commands import Seat


@require_safe
def history(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    stages = chronicle(member.campaign, Seat(master=member.is_master))
    return page(request, member, "history/history", stages=stages)


@require_safe
def export(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    response = download(member_of(request, pk), name)
    if response is None:
        raise Http404
    return response
