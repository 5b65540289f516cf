"""A kit's page, which says what is in it and offers each paper, and the PDF that it leads to."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from common.paper import pdf_response
from common.refusals import Refused
from missions.needs.gathering import Needs
from missions.needs.words import lines_of
from missions.printing.kit.contents import sheets_for
from missions.printing.kit.document import print_kit
from missions.printing.kit.paper import PAPERS
from missions.printing.kit.pictures import Likenesses


class Kit(NamedTuple):
    """`masters` is given only to a master."""

    title: str
    likenesses: Likenesses
    players: Needs
    masters: Needs | None = None

    @property
    def copies(self) -> dict[str, Needs]:
        return ({"master": self.masters} if self.masters else {}) | {"players": self.players}


def _offer(copy: str, needs: Needs) -> dict[str, object]:
    papers, refusal = [], ""
    for key, paper in PAPERS.items():
        try:
            papers.append((key, paper.name, len(sheets_for(needs, paper))))
        except Refused as refused:
            refusal = str(refused)
    return {"key": copy, "needs": lines_of(needs), "papers": papers, "refusal": refusal}


def _page(request: HttpRequest, kit: Kit, back: str, status: int = 200) -> HttpResponse:
    copies = [_offer(copy, needs) for copy, needs in kit.copies.items()]
    context = {"title": kit.title, "copies": copies, "back": back}
    return render(request, "missions/printing/kit.html", context, status=status)


def kit_response(request: HttpRequest, kit: Kit, back: str) -> HttpResponse:
    """The PDF once the query names a paper, and until then the page, with a link `back`."""
    if "paper" not in request.GET:
        return _page(request, kit, back)
    copy = request.GET.get("copy", "players")
    paper, needs = PAPERS.get(request.GET.get("paper", "")), kit.copies.get(copy)
    if not (paper and needs):
        raise Http404
    try:
        pdf = print_kit(kit.title, needs, kit.likenesses, paper, secrets=copy == "master")
    except Refused:
        return _page(request, kit, back, status=400)
    reader = _("Master") if copy == "master" else ""
    return pdf_response(request, pdf, f"{kit.title} {_('Kit')} {reader}")
