from django import template

from battles.first_fight.moments import moment_named, moments
from battles.first_fight.views import COOKIE

register = template.Library()


@register.inclusion_tag("battles/first_fight/_offer.html", takes_context=True)
def offer_first_fight(context: template.Context, *, always: bool = False) -> dict[str, object]:
    """Unless it is `always` there, it goes away once this browser has played to the end."""
    request = context["request"]
    name = request.COOKIES.get(COOKIE)
    reached = moment_named(name).number if name else 0
    return {
        "begun": reached > 0,
        "finished": reached > 0 and reached == len(moments()) - 1,
        "always": always,
        # Somebody who is not signed in has no home to go back to.
        "back": "" if request.user.is_authenticated else request.path,
    }
