"""A skirmish's printed kit. It has one copy, since every enemy is on the table from the start."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from missions.needs.gathering import Needs, needs_of
from missions.printing.kit.pages import Kit, kit_response
from skirmish.access import playing
from skirmish.data import Plan


def needs_of_plan(plan: Plan) -> Needs:
    return needs_of(plan.setup, plan.board, secrets=False)


@require_safe
def kit(request: HttpRequest, pk: int) -> HttpResponse:
    skirmish, _user = playing(request, pk)
    whole = Kit(skirmish.name, {}, needs_of_plan(skirmish.plan))
    return kit_response(request, whole, skirmish.get_absolute_url())
