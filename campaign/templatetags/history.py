from collections import Counter

from django import template

from campaign.history import plots, prose
from campaign.history.timeline import address_at, address_of

register = template.Library()
register.filter("in_the_history", address_of)
register.filter("markdown", prose.html)
register.simple_tag(address_at, name="stage_in_the_history")


@register.simple_tag
def dice_plot(thrower: str, thrown: list[tuple[int, int]]) -> plots.Plot | None:
    return plots.dice_plot(thrower, Counter(dict(thrown)))
