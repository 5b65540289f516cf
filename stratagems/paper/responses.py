from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def pdf_response(pdf: bytes, name: str) -> HttpResponse:
    """Opens in the browser's own viewer, which can print it or save it."""
    response = HttpResponse(pdf, content_type="application/pdf")
    filename = f"{slugify(name) or 'drappello'}.pdf"
    response["Content-Disposition"] = content_disposition_header(False, filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response
