from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles import log
from campaign.access import master_of, member_of, place_in, stage_in
from campaign.history import careers, prose, services
from campaign.history.chronicle import chronicle
from campaign.history.exports import formats_for, seat_of
from campaign.history.forms import AccountForm
from campaign.history.plots import dice_plot
from campaign.pages import at_field, page
from campaign.party.roster import portrait_url


@require_safe
def history(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    book = chronicle(member.campaign, seat_of(member))
    return page(request, member, "history/history", book=book, formats=formats_for(member))


@require_safe
def whole_log(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    stage = stage_in(member, number)
    if stage.battle is None:
        raise Http404
    return page(request, member, "history/log", stage=stage, lines=log.lines(stage.battle, seat_of(member)))


@require_safe
def career(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    place = place_in(member, number)
    book = chronicle(member.campaign, seat_of(member))
    thrown = book.faces.get(place.key)
    return page(
        request,
        member,
        "history/career",
        place=place,
        portrait=portrait_url(place),
        career=careers.career(book, place),
        dice=dice_plot(str(place), thrown) if thrown else None,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = master_of(request, pk)
    stage = stage_in(member, number)
    version = services.version_of(stage.account)
    form = AccountForm(request.POST or None, initial={"account": stage.account, "seen": version})
    preview = newer = ""
    if form.is_valid():
        typed, seen = form.cleaned_data["account"], form.cleaned_data["seen"]
        if "preview" in request.POST:
            preview = prose.html(typed)
        else:
            with at_field(form, "account"):
                services.write_account(stage, typed, seen)
                return redirect(reverse("campaign:history", args=[pk], fragment=f"stage-{number}"))
            # The writer now has the newer text before them, so saving again replaces it.
            newer, form.data = prose.html(stage.account), {"account": typed, "seen": version}
    return page(request, member, "history/account", stage=stage, form=form, preview=preview, newer=newer)
