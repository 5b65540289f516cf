from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from common.paper.typesetting import Pdf, unprintable_in


def unprintable_page(request: HttpRequest, content: bytes) -> HttpResponse | None:
    """A page that names the words a PDF could not print, with a link to have the PDF anyway."""
    words = unprintable_in(content)
    if words and "anyway" not in request.GET:
        return render(request, "common/unprintable.html", {"words": words})
    return None


def pdf_response(request: HttpRequest, pdf: Pdf, name: str) -> HttpResponse:
    """Opens in the browser's own viewer, which can print it or save it."""
    if warning := unprintable_page(request, pdf):
        return warning
    response = HttpResponse(bytes(pdf), content_type="application/pdf")
    filename = f"{slugify(name) or 'drappello'}.pdf"
    response["Content-Disposition"] = content_disposition_header(False, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def nothing_to_print(request: HttpRequest, back: str, *args: int) -> HttpResponse:
    messages.error(request, _("There is nothing to print there yet."))
    return redirect(back, *args)
