from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from campaign.access import member_of, stage_in
from campaign.history import background
from campaign.pages import page
from campaign.recaps import text
from campaign.recaps.keepsakes import KEEPSAKES, keepsakes_of


@require_http_methods(["GET", "HEAD", "POST"])
def recap(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """What there is to take away from a stage. A POST sets its files going."""
    member = member_of(request, pk)
    stage = stage_in(member, number)
    if not (keepsakes := keepsakes_of(stage)):
        return redirect(stage)
    if request.method == "POST":
        for name in keepsakes:
            background.start(member, name, stage)
        return redirect("campaign:recap", pk, number)
    revision = background.revisions([str(member.pk)])[str(member.pk)]
    files = [(name, one, background.latest(member, name, stage)) for name, one in keepsakes.items()]
    return page(
        request,
        member,
        "history/recap",
        stage=stage,
        recap=text.recap(stage),
        files=files,
        revision=revision,
        wanting=any(export is None or export.failed for _name, _one, export in files),
        outdated=any(
            export and export.ready and export.campaign_revision != member.campaign.revision
            for *_rest, export in files
        ),
    )


@require_safe
def file(request: HttpRequest, pk: int, number: int, name: str) -> HttpResponse:
    member = member_of(request, pk)
    stage = stage_in(member, number)
    if name not in KEEPSAKES:
        raise Http404
    export = background.latest(member, name, stage)
    if not (export and export.ready):
        return redirect("campaign:recap", pk, number)
    filename = f"{slugify(member.campaign.name) or 'drappello'}-{number}.{KEEPSAKES[name].extension}"
    headers = {
        "Content-Disposition": content_disposition_header(False, filename),
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(
        background.content_of(export), content_type=KEEPSAKES[name].content_type, headers=headers
    )
