from base64 import b64encode
from collections import Counter

from django import template
from django.utils.safestring import SafeString

from campaign.history import plots
from campaign.history.timeline import address_at, address_of
from campaign.models import Member, PartySlot
from campaign.party.roster import portrait_url
from campaign.story.addresses import for_members
from campaign.story.journal import has_entries
from common.emblems import emblem

register = template.Library()
register.filter("in_the_history", address_of)
register.simple_tag(address_at, name="stage_in_the_history")


@register.simple_tag
def dice_plot(thrower: str, thrown: list[tuple[int, int]]) -> plots.Plot | None:
    return plots.dice_plot(thrower, Counter(dict(thrown)))


@register.simple_tag(takes_context=True)
def likeness(context: template.Context, slot: PartySlot) -> SafeString:
    """A character's emblem, with its portrait. An exported file has no `member`, and can fetch none."""
    return emblem(slot.key, portrait=portrait_url(slot) if context.get("member") else "")


@register.simple_tag(takes_context=True)
def picture_at(context: template.Context, tag: str) -> str:
    """An exported file has its `pictures` inside it."""
    if inside := context.get("pictures"):
        return f"data:image/jpeg;base64,{b64encode(inside.get(tag, b'')).decode()}"
    return for_members(context["campaign"].pk)(tag)


@register.filter
def has_a_journal(member: Member) -> bool:
    return has_entries(member)
