from django import template

from engine.data.cards import Card
from rulebook import effects, keywords

register = template.Library()
register.filter(effects.describe_effects)
register.filter(effects.describe_timing)
register.filter(effects.describe_target)
register.filter(effects.describe_delay)
register.filter(effects.describe_duration)


@register.filter
def describe_kind(card: Card) -> str:
    return str(effects.KINDS[card.kind])


@register.filter
def describe_condition(card: Card) -> str:
    return effects.describe_condition(card.condition, card.keyword)


register.filter("matches_no_unit", keywords.warning)
