"""A4 PDFs by typst, which every app that prints shares. See docs/print.md."""

from stratagems.paper.responses import nothing_to_print, pdf_response
from stratagems.paper.typesetting import typeset

__all__ = ["nothing_to_print", "pdf_response", "typeset"]
