from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import editable, master, owned
from accounts.library_views import copy_view, delete_view
from accounts.veils import library_of, veiled_ids, veils
from common.pages import name_is_free, posted, saved, way_back
from common.paging import page_of
from common.search import query_in, search
from rulebook import keywords
from stratagems import services
from stratagems.forms.cards import CardEditor
from stratagems.forms.decks import DeckForm
from stratagems.models import Card, Deck
from stratagems.search import cards_matching
from stratagems.starter import create_deck

CARDS_TO_A_PAGE = 36
DECKS_TO_A_PAGE = 20


def index(request: HttpRequest) -> HttpResponse:
    owner, query = master(request), query_in(request.GET)
    decks = library_of(owner, Deck).annotate(size=Sum("entries__copies", default=0))
    found = search(request.GET, decks.order_by("name", "pk"), lambda deck: [deck], DECKS_TO_A_PAGE, "decks")
    page = page_of(request.GET, cards_matching(library_of(owner, Card), query), CARDS_TO_A_PAGE)
    context = {
        "decks": found.page,
        "cards": [(card, card.to_engine()) for card in Card.objects.filter(pk__in=page.items)],
        "page": page,
        "query": query,
        "veils": veils(owner, Card),
    }
    return render(request, "stratagems/index.html", context)


@require_POST
def add_starter(request: HttpRequest) -> HttpResponse:
    create_deck(master(request))
    return redirect("stratagems:index")


def edit_card(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    editor = CardEditor(posted(request), editable(request, Card, pk))
    back = way_back(request, reverse("stratagems:index"))
    if (
        editor.is_valid()
        and name_is_free(editor.form, editor.card)
        and saved(request, editor.form, editor.save)
    ):
        keywords.warn(request, [editor.card.to_engine().keyword])
        return redirect(back)
    return render(request, "stratagems/card.html", {"editor": editor, "draft": editor.draft(), "back": back})


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    editor = CardEditor(request.POST, owned(request, Card, None))
    return render(request, "stratagems/_preview.html", {"draft": editor.draft()})


def edit_deck(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Searching and turning a page post the form, unsaved, so that it keeps the cards chosen so far."""
    deck, asked = editable(request, Deck, pk), request.POST
    form = DeckForm(None, deck, asked) if "page" in asked else DeckForm(posted(request), deck)
    back = way_back(request, reverse("stratagems:index"))
    if form.is_valid() and name_is_free(form, deck) and saved(request, form, form.save):
        return redirect(back)
    query, chosen = query_in(asked), [card.pk for card in form.cards.values()]
    others = form.library.exclude(pk__in={*chosen, *veiled_ids(master(request), Card)})
    page = page_of(asked, cards_matching(others, query), CARDS_TO_A_PAGE)
    context = {"form": form, "back": back, "query": query, "page": page, "others": form.offer(page.items)}
    return render(request, "stratagems/deck.html", context)


copy_card = copy_view(Card, services.copy_card, "stratagems:edit_card")
delete_card = delete_view(Card, services.delete_card, "stratagems:index")
copy_deck = copy_view(Deck, services.copy_deck, "stratagems:edit_deck")
delete_deck = delete_view(Deck, services.delete_deck, "stratagems:index")
