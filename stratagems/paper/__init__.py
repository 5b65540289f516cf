"""A4 PDFs by typst, which every app that prints shares. See docs/print.md."""

from stratagems.paper.responses import pdf_response
from stratagems.paper.typesetting import typeset

__all__ = ["pdf_response", "typeset"]
