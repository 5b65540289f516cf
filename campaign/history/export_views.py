from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaign.access import member_of
from campaign.history import background
from campaign.history.exports import Format, formats_for, seat_of
from campaign.models import Member
from campaign.pages import page


def _format(member: Member, name: str) -> Format:
    format_ = formats_for(member).get(name)
    if format_ is None:
        raise Http404
    return format_


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    """A small export comes at once. A large one has a page of its own, and only a POST sets it going."""
    member = member_of(request, pk)
    format_, campaign = _format(member, name), member.campaign
    if not background.is_large(campaign):
        return format_.attachment(campaign, format_.write(campaign, seat_of(member)))
    if request.method == "POST":
        background.start(member, name)
    return redirect("campaign:export_progress", pk, name)


@require_safe
def progress(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    member = member_of(request, pk)
    format_, key = _format(member, name), str(member.pk)
    revision = background.revisions([key])[key]
    export = background.latest(member, name)
    return page(
        request, member, "history/export", name=name, format=format_, revision=revision, export=export
    )


@require_safe
def file(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    member = member_of(request, pk)
    format_ = _format(member, name)
    export = get_object_or_404(member.exports, format=name, percent=100)
    return format_.attachment(member.campaign, bytes(export.content))
