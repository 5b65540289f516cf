"""The page for when a phone cannot connect."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.access import owner_of
from accounts.links import origins
from accounts.network import choose_address, home_addresses, last_phone


def _choose(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    if (address := request.POST.get("address", "")) in home_addresses():
        choose_address(address)
        messages.success(request, _("QR codes and links now use %(address)s.") % {"address": address})
    else:
        messages.error(request, _("This computer no longer has that address."))
    return redirect("campaign:help")


@require_http_methods(["GET", "HEAD", "POST"])
def phones_help(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _choose(request)
    context = {
        "origins": [(origin, urlsplit(origin).hostname) for origin in origins(request)],
        "port": request.get_port(),
        "is_a_laptop": not (settings.DATABASE_URL or settings.PUBLIC_URL),
        "last_phone": last_phone(),
    }
    return render(request, "campaign/people/help.html", context)
