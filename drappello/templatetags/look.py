from django import template

from common import prose
from common.emblems import emblem
from common.icons import icon, signs

register = template.Library()
register.simple_tag(emblem.__wrapped__, name="emblem")
register.simple_tag(icon)
register.filter(signs)
register.filter("markdown", prose.html)
register.filter("plain_text", prose.plain)
