from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaign.access import member_of
from campaign.history import background
from campaign.history.exports import Format, formats_for, is_large, written
from campaign.models import Member
from campaign.pages import page
from common.paper import unprintable_page


def _format(member: Member, name: str) -> Format:
    format_ = formats_for(member).get(name)
    if format_ is None:
        raise Http404
    return format_


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    """Downloads or starts an export. A small one comes at once, as do the archive and pack from a link.

    Any other has a page of its own, and only a POST sets it going.
    """
    member = member_of(request, pk)
    format_ = _format(member, name)
    linked_archive = format_.writer is None and request.method != "POST"
    if linked_archive or not is_large(member.campaign):
        content = written(member, name)
        return unprintable_page(request, content) or format_.attachment(member.campaign, content)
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
    export = background.latest(member, name)
    if export and export.ready:
        return format_.attachment(member.campaign, background.content_of(export))
    # From a page that was left open while the campaign moved on.
    if not export and member.exports.filter(format=name).exists():
        return redirect("campaign:export_progress", pk, name)
    raise Http404
