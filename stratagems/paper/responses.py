from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from stratagems.paper.typesetting import Pdf

_MOST_NAMED = 10


def pdf_response(request: HttpRequest, pdf: Pdf, name: str) -> HttpResponse:
    """Opens in the browser's own viewer, which can print it or save it."""
    if pdf.unprintable and "anyway" not in request.GET:
        return render(request, "stratagems/unprintable.html", {"words": pdf.unprintable[:_MOST_NAMED]})
    response = HttpResponse(bytes(pdf), content_type="application/pdf")
    filename = f"{slugify(name) or 'drappello'}.pdf"
    response["Content-Disposition"] = content_disposition_header(False, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def nothing_to_print(request: HttpRequest, back: str, *args: int) -> HttpResponse:
    messages.error(request, _("There is nothing to print there yet."))
    return redirect(back, *args)
