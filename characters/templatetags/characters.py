from datetime import datetime

from django import template
from django.utils.safestring import SafeString, mark_safe

from characters.comparison import compare
from characters.history_entries import HistoryEntry, describe
from characters.models import Character
from common.regions import Region
from engine.core.hooks import Family, of_family
from engine.data.abilities import OWN_CLASS
from engine.data.attached import Attached
from engine.rules.weapon_abilities import ANTI, CLEAVE, HUNTER, MELTA, NOTE, RAPID_FIRE, SUSTAINED_HITS
from engine.views.units import Tag, Values, tag, view_sheet
from rulebook.extras.display import Shown

register = template.Library()
register.filter(compare)
register.filter(describe)


_WITH_A_NUMBER = {
    RAPID_FIRE: Attached(RAPID_FIRE, amount=1),
    MELTA: Attached(MELTA, amount=2),
    SUSTAINED_HITS: Attached(SUSTAINED_HITS, amount=1),
    ANTI: Attached(ANTI, "golem", 4),
    CLEAVE: Attached(CLEAVE, amount=1),
    HUNTER: Attached(HUNTER, against="golem"),
}
EXAMPLES = tuple(
    _WITH_A_NUMBER.get(rule, Attached(rule)) for rule in of_family(Family.ABILITY) if rule != NOTE
)


@register.filter
def current_values(character: Character) -> Values:
    return view_sheet(character.to_engine("sheet"))


@register.simple_tag
def known_abilities() -> list[Tag]:
    return [tag(example) for example in EXAMPLES]


@register.simple_tag
def sheet_values(character: Character, shown: list[Shown]) -> SafeString:
    # A written class's ability is told with the others.
    class_text = "" if character.class_id == OWN_CLASS else character.class_text
    value = {"values": current_values(character), "shown": shown}
    value |= {"class_title": character.class_title, "class_text": class_text}
    return mark_safe(Region("values", "characters/_values.html", **value).whole())


@register.simple_tag
def sheet_history(lines: list[tuple[HistoryEntry, datetime]]) -> SafeString:
    return mark_safe(Region("history", "characters/_history.html", lines=lines).whole())
