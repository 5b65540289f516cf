from django import template

from campaign.history.timeline import address_of

register = template.Library()
register.filter("in_the_history", address_of)
