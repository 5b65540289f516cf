from django import template

from characters.abilities import EXAMPLES
from characters.comparison import compare
from characters.models import Character
from engine.views.units import Tag, Values, tag, view_sheet

register = template.Library()
register.filter(compare)


@register.filter
def current_values(character: Character) -> Values:
    return view_sheet(character.to_engine("sheet"))


@register.simple_tag
def known_abilities() -> list[Tag]:
    return [tag(example) for example in EXAMPLES]
