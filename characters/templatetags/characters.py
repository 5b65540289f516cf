from django import template

from characters.comparison import compare
from characters.models import Character
from engine.views.units import Values, view_sheet

register = template.Library()
register.filter(compare)


@register.filter
def current_values(character: Character) -> Values:
    return view_sheet(character.to_engine("sheet"))
