"""The skirmish as its battle's pages show it."""

from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from battles.hosts import Host
from battles.models import Battle
from missions.boards.data import encode
from skirmish.briefing import briefing_of
from skirmish.models import Skirmish


@lru_cache(maxsize=32)
def _scene(plan_data: str, language: str) -> tuple[str, str]:
    """Every screen asks for it again after every tap."""
    briefing = briefing_of(Skirmish(plan_data=plan_data).plan)
    # Cards name kinds of enemy, which no other part of a battle's page shows.
    kinds = (f"{foes.name} {foes.numbers}: {foes.kind}" for foes in briefing.foes)
    with override(language):
        return "\n".join((f"{briefing.band}. {briefing.blurb}", *kinds)), encode(briefing.board)


def host(battle: Battle, request: HttpRequest) -> Host | None:
    skirmish = Skirmish.objects.filter(battle=battle).first()
    if skirmish is None:
        return None
    briefing, board = _scene(skirmish.plan_data, get_language())
    return Host(
        title=_("Skirmish: %(squad)s") % {"squad": skirmish.name},
        home_url=skirmish.get_absolute_url(),
        finish_url=reverse("skirmish:finish", args=[skirmish.pk]),
        briefing=briefing,
        board=board,
    )
