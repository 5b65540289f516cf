"""A stage's prizes. Every write answers with the whole stage."""

from django.http import Http404
from msgspec import UNSET, UnsetType
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among, invalid
from campaign.api.stage_views import StageView, Visit, as_master, as_member, view
from campaign.models import StagePrize
from campaign.prizes import services
from campaign.prizes.cards import known_to
from common.refusals import Refused
from missions.pictures.api import require_usable
from missions.story.data import Prize
from missions.story.validation import clean_prize


class PrizeChoice(Body):
    """`taker` is a key of its `takers`, or blank to leave it waiting.

    A master may say that it is `declined`, or which character is the `finder` of its crate.
    """

    finder: Id | UnsetType | None = UNSET
    declined: bool | None = None
    taker: str | None = None


def _known(request: Request, pk: int, number: int, key: str) -> tuple[Visit, StagePrize]:
    visit = as_member(request, pk, number)
    if won := next((one for one in known_to(visit.member, visit.stage) if one.key == key), None):
        return visit, won
    raise Http404


@endpoint(as_master, 201)
def add_prize(visit: Visit, body: Prize) -> StageView:
    """At the end of a stage, before it is confirmed. The stage gives it a key of its own."""
    try:
        prize = clean_prize(str(visit.stage), body)
    except Refused as refusal:
        raise invalid("body", refusal) from refusal
    require_usable(visit.member.user, {prize.picture}, "picture")
    services.add(visit.stage, prize)
    return view(visit)


@endpoint(_known)
def settle_prize(known: tuple[Visit, StagePrize], body: PrizeChoice) -> StageView:
    visit, won = known
    if (body.finder is not UNSET or body.declined is not None) and not visit.member.is_master:
        raise Http404
    if body.finder is not UNSET:
        serving = visit.stage.campaign.slots.serving()
        services.set_finder(
            won, None if body.finder is None else among(serving.filter(number=body.finder), "finder")
        )
    if body.taker:
        services.choose(visit.member, won, body.taker)
    elif body.taker is not None:
        services.leave(visit.member, won)
    if body.declined is not None:
        services.decline(won, declined=body.declined)
    return view(visit)
