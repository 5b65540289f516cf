from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from stratagems import keywords, services
from stratagems.forms.cards import CardEditor
from stratagems.forms.decks import DeckForm
from stratagems.models import Card, Deck
from stratagems.pages import delete, editable, master, owned, posted, saved, way_back
from stratagems.starter import create_deck


def index(request: HttpRequest) -> HttpResponse:
    owner = master(request)
    decks = Deck.objects.filter(owner=owner).annotate(size=Sum("entries__copies", default=0)).order_by("name")
    return render(
        request, "stratagems/index.html", {"decks": decks, "cards": Card.objects.filter(owner=owner)}
    )


@require_POST
def add_starter(request: HttpRequest) -> HttpResponse:
    create_deck(master(request))
    return redirect("stratagems:index")


def edit_card(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    editor = CardEditor(posted(request), editable(request, Card, pk))
    back = way_back(request, reverse("stratagems:index"))
    if editor.is_valid() and saved(request, editor.form, editor.save):
        keywords.warn(request, [editor.card.to_engine().keyword])
        return redirect(back)
    return render(request, "stratagems/card.html", {"editor": editor, "draft": editor.draft(), "back": back})


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    editor = CardEditor(request.POST, owned(request, Card, None))
    return render(request, "stratagems/_preview.html", {"draft": editor.draft()})


@require_POST
def copy_card(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("stratagems:edit_card", services.copy_card(owned(request, Card, pk)).pk)


@require_POST
def delete_card(request: HttpRequest, pk: int) -> HttpResponse:
    delete(request, owned(request, Card, pk), services.delete_card)
    return redirect("stratagems:index")


def edit_deck(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    form = DeckForm(posted(request), editable(request, Deck, pk))
    back = way_back(request, reverse("stratagems:index"))
    if form.is_valid() and saved(request, form, form.save):
        return redirect(back)
    return render(request, "stratagems/deck.html", {"form": form, "back": back})


@require_POST
def copy_deck(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("stratagems:edit_deck", services.copy_deck(owned(request, Deck, pk)).pk)


@require_POST
def delete_deck(request: HttpRequest, pk: int) -> HttpResponse:
    delete(request, owned(request, Deck, pk), services.delete_deck)
    return redirect("stratagems:index")
