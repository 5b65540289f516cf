from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from engine.data import cards
from stratagems import services
from stratagems.forms.fields import NameField, RevisionField
from stratagems.models import MOST_CARDS, MOST_COPIES, Card, Deck


class DeckForm(forms.Form):
    """It has a number of copies for each of the owner's cards."""

    revision = RevisionField()
    name = NameField()

    def __init__(self, data: QueryDict | None, deck: Deck) -> None:
        super().__init__(data, initial={"name": deck.name, "revision": deck.revision})
        self.deck = deck
        self.cards = {f"copies-{card.pk}": card for card in Card.objects.filter(owner=deck.owner)}
        copies = dict(deck.entries.values_list("card", "copies")) if deck.pk else {}
        for name, card in self.cards.items():
            self.fields[name] = forms.IntegerField(
                label=_("Copies"),
                min_value=0,
                max_value=MOST_COPIES,
                required=False,
                initial=copies.get(card.pk, 0),
                widget=forms.NumberInput({"aria-label": _("Copies of %(name)s") % {"name": card.name}}),
            )

    def choices(self) -> list[tuple[cards.Card, forms.BoundField]]:
        return [(card.to_engine(), self[name]) for name, card in self.cards.items()]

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
