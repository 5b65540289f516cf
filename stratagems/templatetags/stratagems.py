from django import template

from engine.data.cards import Card
from stratagems import keywords, words

register = template.Library()
register.filter(words.describe_effects)
register.filter(words.describe_timing)
register.filter(words.describe_target)
register.filter(words.describe_delay)
register.filter(words.describe_duration)


@register.filter
def describe_kind(card: Card) -> str:
    return str(words.KINDS[card.kind])


@register.filter
def describe_condition(card: Card) -> str:
    return words.describe_condition(card.condition, card.keyword)


register.filter("matches_no_unit", keywords.warning)
