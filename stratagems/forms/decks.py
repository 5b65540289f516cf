import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from common.forms.fields import NameField, RevisionField
from engine.data import cards
from stratagems import services
from stratagems.models import MOST_CARDS, MOST_COPIES, Card, Deck

_COPIES = re.compile(r"copies-([0-9]{1,18})")

Choice = tuple[cards.Card, forms.BoundField]


def _copies_in(answers: Mapping[str, Any]) -> dict[int, Any]:
    """By card, but for those that have none."""
    named = ((_COPIES.fullmatch(name), answers[name]) for name in answers)
    return {int(match[1]): copies for match, copies in named if match and copies not in ("", "0")}


class DeckForm(forms.Form):
    """A deck's editor.

    It has a number of copies for the cards that are `chosen`, and for others as they are offered. A library
    may have more cards than one form can post. `typed` is an unsaved form to open again, unchecked.
    """

    revision = RevisionField()
    name = NameField()

    def __init__(self, data: QueryDict | None, deck: Deck, typed: QueryDict | None = None) -> None:
        answers = typed if data is None else data
        initial = {"name": deck.name, "revision": deck.revision}
        super().__init__(data, initial=initial | (typed.dict() if typed else {}))
        self.deck, self.library = deck, Card.objects.filter(owner=deck.owner)
        self.cards: dict[str, Card] = {}
        if answers is not None:
            copies = _copies_in(answers)
        else:
            copies = dict(deck.entries.values_list("card", "copies")) if deck.pk else {}
        self.chosen = [self._offer(card, copies[card.pk]) for card in self.library.filter(pk__in=copies)]

    def _offer(self, card: Card, copies: object) -> Choice:
        name = f"copies-{card.pk}"
        self.cards[name] = card
        self.fields[name] = forms.IntegerField(
            label=_("Copies"),
            min_value=0,
            max_value=MOST_COPIES,
            required=False,
            initial=copies,
            widget=forms.NumberInput({"aria-label": _("Copies of %(name)s") % {"name": card.name}}),
        )
        return card.to_engine(), self[name]

    def offer(self, ids: Iterable[int]) -> list[Choice]:
        return [self._offer(card, 0) for card in self.library.filter(pk__in=ids)]

    def _copies(self) -> dict[Card, int]:
        return {card: self.cleaned_data.get(name) or 0 for name, card in self.cards.items()}

    def clean(self) -> dict[str, Any]:
        if (total := sum(self._copies().values())) > MOST_CARDS:
            raise forms.ValidationError(
                _("A deck holds %(most)s cards at most, and this one has %(total)s.")
                % {"most": MOST_CARDS, "total": total}
            )
        return self.cleaned_data

    def save(self) -> Deck:
        self.deck.name = self.cleaned_data["name"]
        return services.save_deck(self.deck, self._copies(), self.cleaned_data["revision"])
