from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from stratagems.models import Card, Deck
from stratagems.pages import master, owned
from stratagems.paper import nothing_to_print, pdf_response
from stratagems.printing.cards import print_cards


def library(request: HttpRequest) -> HttpResponse:
    cards = [card.to_engine() for card in Card.objects.filter(owner=master(request))]
    if not cards:
        return nothing_to_print(request, "stratagems:index")
    title = _("Stratagem cards")
    return pdf_response(print_cards(title, cards), title)


def deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = owned(request, Deck, pk)
    if not (cards := deck.to_engine()):
        return nothing_to_print(request, "stratagems:index")
    return pdf_response(print_cards(deck.name, cards), deck.name)
