from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import master
from common.pages import way_back
from common.refusals import Refused
from missions.catalogue.forms import LoadForm
from missions.catalogue.models import Catalogue
from missions.catalogue.pages import Finder, Picker
from missions.catalogue.services import delete_catalogue
from missions.catalogue.tables import Table
from missions.catalogue.uploads import load_and_report
from missions.importing.services import import_profiles
from missions.importing.views import report
from missions.models import EnemyProfile


def catalogue(request: HttpRequest) -> HttpResponse:
    library = EnemyProfile.objects.filter(owner=master(request))
    finder = Finder(request, library.values_list("name", flat=True))
    if finder.list_address:
        return redirect(request.path + finder.list_address)
    return render(request, "missions/catalogue/catalogue.html", {"finder": finder})


def datasheet(request: HttpRequest, pk: int) -> HttpResponse:
    owner, picker = master(request), Picker(request, pk)
    if (choice := picker.importer.choice) and choice.is_valid():
        chosen = choice.chosen()
        report(request, len(chosen), len(import_profiles(owner, chosen)))
        if not picker.importer.show_those_waiting():
            return redirect(way_back(request, reverse("missions:profiles")))
    back = way_back(request, reverse("missions:catalogue"))
    return render(request, "missions/catalogue/datasheet.html", {"picker": picker, "back": back})


def load(request: HttpRequest) -> HttpResponse:
    owner, back = master(request), way_back(request, reverse("missions:catalogue"))
    form = LoadForm(request.POST, request.FILES) if request.method == "POST" else LoadForm()
    if form.is_valid():
        try:
            load_and_report(request, form.cleaned_data["export"])
        except Refused as refusal:
            form.add_error("export", str(refusal))
        else:
            return redirect(back)
    held = Catalogue.objects.filter(owner=owner).first()
    context = {"form": form, "back": back, "catalogue": held, "tables": list(Table)}
    return render(request, "missions/catalogue/load.html", context)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    delete_catalogue(master(request))
    messages.success(request, _("Your catalogue is deleted. The sheets that you made from it stay."))
    return redirect("missions:catalogue")
