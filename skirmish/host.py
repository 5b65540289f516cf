"""The skirmish as its battle's pages show it."""

from functools import lru_cache

import msgspec
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from battles.hosts import Host
from battles.models import Battle
from missions.boards.drawing import draw
from skirmish.data import Plan
from skirmish.models import Skirmish


@lru_cache(maxsize=32)
def _scene(plan_data: str, language: str) -> tuple[str, str]:
    """Every screen asks for it again after every tap."""
    plan = msgspec.json.decode(plan_data, type=Plan)
    with override(language):
        return f"{plan.band}. {plan.blurb}", draw(plan.board, secrets=False)


def host(battle: Battle, request: HttpRequest) -> Host | None:
    skirmish = Skirmish.objects.filter(battle=battle).first()
    if skirmish is None:
        return None
    briefing, drawing = _scene(skirmish.plan_data, get_language())
    return Host(
        title=_("Skirmish: %(squad)s") % {"squad": skirmish.name},
        home_url=skirmish.get_absolute_url(),
        finish_url=reverse("skirmish:finish", args=[skirmish.pk]),
        briefing=briefing,
        map=drawing,
    )
