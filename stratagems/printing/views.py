from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.access import master, owned
from accounts.veils import library_of
from common.paper import nothing_to_print, pdf_response
from common.search import query_in
from stratagems.models import Card, Deck
from stratagems.printing.cards import print_cards
from stratagems.search import cards_matching


def library(request: HttpRequest) -> HttpResponse:
    """The whole library, or what its search has found."""
    owned_cards = library_of(master(request), Card)
    found = set(cards_matching(owned_cards, query_in(request.GET)))
    cards = [card.to_engine() for card in owned_cards if card.pk in found]
    if not cards:
        return nothing_to_print(request, "stratagems:index")
    title = _("Stratagem cards")
    return pdf_response(request, print_cards(title, cards), title)


def deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = owned(request, Deck, pk)
    if not (cards := deck.to_engine()):
        return nothing_to_print(request, "stratagems:index")
    return pdf_response(request, print_cards(deck.name, cards), deck.name)
