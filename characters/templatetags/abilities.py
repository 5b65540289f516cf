"""A sheet's abilities and its class, outside a battle. Built in Python, since a list has many sheets."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from characters.templatetags.sheets import explained, join, rule_chip
from common.icons import icon
from engine.core.hooks import RULES
from engine.data.abilities import OWN_CLASS, Ability
from engine.views.units import Values
from rulebook.abilities import describe_ability
from rulebook.names import rule_text

register = template.Library()


def _entry(ability: Ability) -> SafeString:
    lines = (("", " · ".join(describe_ability(ability))), ("ability-text", ability.text))
    return format_html(
        '<li><p class="row"><strong>{} {}</strong>{}</p>{}</li>',
        icon("sparkles"),
        ability.name,
        format_html('<span class="chip accent">{}</span>', _("Class")) if ability.of_class else "",
        format_html_join("", '<p class="small {}">{}</p>', (line for line in lines if line[1])),
    )


@register.simple_tag
def ability_list(values: Values) -> SafeString:
    entries = join(_entry(tag.ability) for tag in values.abilities if tag.ability)
    return format_html('<ul class="abilities">{}</ul>', entries) if entries else mark_safe("")


@register.simple_tag
def class_chip(class_id: str, class_name: str) -> SafeString:
    if class_id != OWN_CLASS:
        return rule_chip(class_id)
    return explained(class_name, "chip", RULES[OWN_CLASS].ref, class_name, rule_text(OWN_CLASS))
