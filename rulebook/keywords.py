"""Telling a master that a keyword, which they may have mistyped, is on none of their units."""

from collections.abc import Callable, Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from engine.data.sheet import Weapon
from engine.keywords import is_among, named_in
from engine.rules.weapon_abilities import ANTI

_sources: list[Callable[[User], Iterable[str]]] = []


def register(source: Callable[[User], Iterable[str]]) -> None:
    """For a higher app to list the keywords of the units that a user can field."""
    _sources.append(source)


def warning(keyword: str, user: User) -> str:
    """A warning that no unit has this keyword. Blank if some unit has it."""
    if not keyword or any(is_among(keyword, source(user)) for source in _sources):
        return ""
    return _("None of your enemies has the keyword “%(keyword)s”, so it matches nobody yet.") % {
        "keyword": keyword
    }


def warn(request: HttpRequest, keywords: Iterable[str]) -> None:
    assert isinstance(request.user, User)
    for keyword in dict.fromkeys(keywords):
        if text := warning(keyword, request.user):
            messages.warning(request, text)


def named_by(weapons: Iterable[Weapon]) -> list[str]:
    abilities = [held for weapon in weapons for held in weapon.rules]
    conditions = [
        *(held.arg for held in abilities if held.rule == ANTI),
        *(held.against for held in abilities),
    ]
    return [keyword for condition in conditions if condition for keyword in named_in(condition)[0]]
