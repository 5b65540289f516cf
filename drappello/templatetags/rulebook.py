import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from common import prose
from common.icons import signs

register = template.Library()

RULE_ID = re.compile(r"\b[A-Z]+-\d+\b")


@register.filter
def link_rules(text: str) -> SafeString:
    """Turns each rule id in the text into a link to its line on the same page."""
    return mark_safe(RULE_ID.sub(r'<a href="#\g<0>">\g<0></a>', signs(text)))


@register.filter
def with_markup(text: str) -> SafeString:
    """Markdown, with the format's symbols drawn."""
    return signs(prose.html(text))
