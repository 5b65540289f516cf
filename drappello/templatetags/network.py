from django import template

from accounts.links import why_unreachable

register = template.Library()
register.simple_tag(why_unreachable)
