from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import master_of, member_of, stage_in
from campaign.pages import number_in, out_of_date, picked_or_none, showing_refusals
from campaign.prizes import services
from campaign.prizes.cards import known_to
from campaign.story.addresses import for_members
from common.pages import posted, saved, way_back
from missions.story import words
from missions.story.forms import PrizeEditor
from missions.story.views import blank_prize


@require_POST
def settle(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    stage = stage_in(member, number)
    if request.POST.keys() & {"declined", "finder"} and not member.is_master:
        raise Http404
    with showing_refusals(request):
        won = next((one for one in known_to(member, stage) if one.key == request.POST.get("prize")), None)
        if won is None:
            raise out_of_date()
        if "taker" in request.POST:
            services.choose(member, won, request.POST["taker"])
        elif "declined" in request.POST:
            services.decline(won, declined=bool(number_in(request, "declined")))
        elif "finder" in request.POST:
            services.set_finder(won, picked_or_none(request, "finder", member.campaign.slots.serving()))
        else:
            services.leave(member, won)
    return redirect(way_back(request, stage.get_absolute_url()))


def add(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = master_of(request, pk)
    stage, start = stage_in(master, number), blank_prize(request, "added")
    editor = PrizeEditor(posted(request), request.FILES or None, start, master.user, address=for_members(pk))
    back = f"{stage.get_absolute_url()}#prizes"
    if editor.is_valid() and saved(request, editor.form, lambda: services.add(stage, editor.prize())):
        return redirect(back)
    context = {"editor": editor, "back": back, "of": stage, "kind": words.KINDS[start.kind]}
    return render(request, "missions/story/prize.html", context)
