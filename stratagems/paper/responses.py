from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _


def pdf_response(pdf: bytes, name: str) -> HttpResponse:
    """Opens in the browser's own viewer, which can print it or save it."""
    response = HttpResponse(pdf, content_type="application/pdf")
    filename = f"{slugify(name) or 'drappello'}.pdf"
    response["Content-Disposition"] = content_disposition_header(False, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def nothing_to_print(request: HttpRequest, back: str, *args: int) -> HttpResponse:
    messages.error(request, _("There is nothing to print there yet."))
    return redirect(back, *args)
