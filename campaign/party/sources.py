"""Where a new character can come from: a class template, one of the master's others, or a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from campaign.access import member_of, organiser_of
from campaign.models import Member, Proposal
from campaign.pages import at_field, page
from campaign.party import services
from characters.drafts import Draft
from characters.starter import templates
from common.paging import page_of
from common.search import matches
from engine.data.stats import MOST_CHARACTERS
from engine.names import free_name
from engine.views.units import view_sheet
from missions.catalogue.uploads import loaded_as_catalogue
from missions.importing.forms import Importer
from missions.importing.views import report


def chosen_template(request: HttpRequest) -> Draft | None:
    if "template" not in request.GET:
        return None
    for template in templates():
        if template.key == request.GET["template"]:
            return Draft.of(*template.build(None))
    raise Http404


def starting_point(request: HttpRequest, master: Member) -> Draft | None:
    """What the master's editor opens with. A copy has the base values, and nothing that was earned."""
    if not (pk := request.GET.get("copy", "")[:18]).isdecimal():
        return chosen_template(request)
    original = get_object_or_404(services.characters_of(master), pk=int(pk))
    draft = Draft.of(original, original.weapons.all())
    return replace(draft, name=free_name(draft.name, services.names_in(master.campaign)))


@require_safe
def class_templates(request: HttpRequest, pk: int) -> HttpResponse:
    member = member_of(request, pk)
    offered = [(each, view_sheet(Draft.of(*each.build(None)).to_engine())) for each in templates()]
    return page(
        request,
        member,
        "party/templates",
        templates=offered,
        proposal=Proposal.objects.filter(member=member).first(),
    )


@require_safe
def characters(request: HttpRequest, pk: int) -> HttpResponse:
    master, query = organiser_of(request, pk), request.GET.get("q", "").strip()
    veterans, found = set(services.veterans(master)), []
    related = ("weapons", "awards", "slots__campaign", "former_slots__campaign")
    for each in services.characters_of(master).prefetch_related(*related):
        slots = sorted([*each.former_slots.all(), *each.slots.all()], key=lambda slot: slot.pk)
        campaigns = [slot.campaign for slot in slots if not slot.campaign.deleted_at]
        if matches(query, each.name, each.class_title, *each.weapons.all(), *campaigns):
            found.append((each, view_sheet(each.to_engine("sheet")), campaigns, each in veterans))
    found.sort(key=lambda entry: not entry[-1])
    shown = page_of(request.GET, found, 24)
    return page(request, master, "party/characters", found=shown.items, page=shown, query=query)


def import_characters(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    if loaded_as_catalogue(request):
        return redirect("campaign:catalogue", pk)
    campaign, importer = master.campaign, Importer(request, as_characters=True)
    if importer.choice and importer.choice.is_valid():
        with at_field(importer.choice):
            chosen = importer.choice.chosen()
            report(request, len(chosen), len(services.import_characters(campaign, chosen)))
            if not importer.show_those_waiting():
                return redirect(campaign)
    room = MOST_CHARACTERS - campaign.slots.serving().count()
    return page(request, master, "party/import", importer=importer, room=room)
