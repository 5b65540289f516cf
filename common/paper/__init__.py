"""A4 PDFs by typst, which every app that prints shares. See docs/developing/drawing.md."""

from common.paper.responses import nothing_to_print, pdf_response, unprintable_page
from common.paper.typesetting import (
    FITTED_WEIGHT,
    Pdf,
    picture,
    typeset,
    typeset_parts,
    unprintable_in,
    weight,
)

__all__ = [
    "FITTED_WEIGHT",
    "Pdf",
    "nothing_to_print",
    "pdf_response",
    "picture",
    "typeset",
    "typeset_parts",
    "unprintable_in",
    "unprintable_page",
    "weight",
]
