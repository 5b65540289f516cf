"""A new character from a datasheet in the master's own catalogue."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.access import organiser_of
from campaign.models import Campaign
from campaign.pages import at_field, page
from campaign.party import services
from common.pages import way_back
from engine.data.stats import MOST_CHARACTERS
from missions.catalogue.pages import Finder, Picker
from missions.importing.views import report


def _is_full(campaign: Campaign) -> bool:
    return campaign.slots.serving().count() >= MOST_CHARACTERS


def catalogue(request: HttpRequest, pk: int) -> HttpResponse:
    master = organiser_of(request, pk)
    finder = Finder(request, master.campaign.slots.serving().values_list("character__name", flat=True))
    if finder.list_address:
        return redirect(request.path + finder.list_address)
    return page(request, master, "party/catalogue", finder=finder, full=_is_full(master.campaign))


def datasheet(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    master = organiser_of(request, pk)
    campaign, picker = master.campaign, Picker(request, entry, as_character=True)
    if (choice := picker.importer.choice) and choice.is_valid():
        with at_field(choice):
            chosen = choice.chosen()
            report(request, len(chosen), len(services.import_characters(campaign, chosen)))
            if not picker.importer.show_those_waiting():
                return redirect(way_back(request, campaign.get_absolute_url()))
    back = way_back(request, reverse("campaign:catalogue", args=[campaign.pk]))
    return page(request, master, "party/datasheet", picker=picker, back=back, full=_is_full(campaign))
