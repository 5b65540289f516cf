from collections.abc import Iterable
from pathlib import Path

from django.utils.translation import pgettext

from common.paging import chunks
from common.paper import FITTED_WEIGHT, Pdf, typeset_parts, weight
from engine.data.cards import Card
from rulebook import effects


def sentences(*parts: str) -> str:
    return ". ".join(filter(None, parts))


def terms(card: Card) -> list[tuple[str, str]]:
    """When it is played, on whom, and for how long."""
    target = effects.describe_target(card)
    condition = effects.describe_condition(card.condition, card.keyword)
    lines = [
        (pgettext("on a card", "When"), effects.describe_timing(card)),
        (pgettext("on a card", "Who"), target and sentences(target, condition)),
        (
            pgettext("on a card", "Lasts"),
            sentences(effects.describe_delay(card), effects.describe_duration(card)),
        ),
    ]
    return [(label, text) for label, text in lines if text]


def _face(card: Card) -> dict[str, object]:
    return {
        "name": card.name,
        "kind": effects.KINDS[card.kind],
        "effects": effects.describe_effects(card),
        "text": card.text,
        "terms": terms(card),
    }


def print_cards(title: str, cards: Iterable[Card]) -> Pdf:
    """Nine to a page, the size of playing cards."""
    parts = chunks(map(_face, cards), weight, FITTED_WEIGHT, multiple=9)
    template = Path(__file__).with_name("cards.typ")
    return typeset_parts(template, [{"title": title, "cards": faces} for faces in parts])
