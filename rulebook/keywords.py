"""Telling a master that a keyword, which they may have mistyped, is on none of their units."""

from collections.abc import Callable, Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from engine.data.base import Side
from engine.data.sheet import Sheet
from engine.keywords import is_among, named_in
from engine.rules.weapon_abilities import ANTI

_sources: dict[Side, Callable[[User], Iterable[str]]] = {}


def register(side: Side, source: Callable[[User], Iterable[str]]) -> None:
    """For a higher app to list the keywords of the units that a user can field on one side."""
    _sources[side] = source


def warning(keyword: str, user: User, *, enemies_only: bool = False) -> str:
    """A warning that no unit has this keyword. Blank if some unit has it."""
    sources = (source for side, source in _sources.items() if side == Side.ENEMY or not enemies_only)
    if not keyword or any(is_among(keyword, source(user)) for source in sources):
        return ""
    if enemies_only:
        wording = _("None of your enemies has the keyword “%(keyword)s”, so it matches nobody yet.")
    else:
        wording = _("No enemy or character of yours has the keyword “%(keyword)s”, so it matches nobody yet.")
    return wording % {"keyword": keyword}


def warn(request: HttpRequest, keywords: Iterable[str], *, enemies_only: bool = False) -> None:
    assert isinstance(request.user, User)
    for keyword in dict.fromkeys(keywords):
        if text := warning(keyword, request.user, enemies_only=enemies_only):
            messages.warning(request, text)


def named_by(sheet: Sheet) -> list[str]:
    """The keywords that a sheet's weapons and abilities look for."""
    abilities = [held for weapon in sheet.weapons for held in weapon.rules]
    conditions = [
        *(held.arg for held in abilities if held.rule == ANTI),
        *(held.against for held in abilities),
    ]
    of_weapons = [keyword for condition in conditions if condition for keyword in named_in(condition)[0]]
    return of_weapons + [ability.keyword for ability in sheet.abilities if ability.keyword]
