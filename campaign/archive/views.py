from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import master
from campaign.archive.forms import ArchiveForm
from campaign.archive.reading import check_size
from campaign.archive.services import import_archive, refusal_of
from campaign.home.views import list_page
from common import child_process
from common.pages import posted
from common.refusals import Refused
from jobs.imports import SMALL_BYTES


def upload(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, key = form.cleaned_data["archive"], form.cleaned_data["key"]
        try:
            check_size(file.size)
            read = partial(import_archive, masterless=form.cleaned_data["masterless"])
            campaign = child_process.run(read, owner, file.read(), key, apart=file.size > SMALL_BYTES)
        except Refused as refusal:
            form.add_error("archive", refusal_of(file.name, refusal))
        else:
            messages.success(request, _("The campaign is imported. Invite the players to take their seats."))
            return redirect(campaign)
    return list_page(request, archive_form=form)
