"""Campaigns, their sheets and their exports, under /api/v1/."""

from typing import Any

import msgspec
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import member_of, memberships, place_in
from campaign.history.exports import download
from campaign.models import Member, Place
from campaign.party.roster import entry
from campaign.serializers import CampaignSerializer, SheetSerializer
from campaign.stages.points import track


def _campaign(member: Member) -> dict[str, Any]:
    campaign, now = member.campaign, track(member.campaign)
    stage = campaign.stages.open().first()
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "role": member.role,
        "finished": campaign.finished,
        "points": now.points,
        "chapter": now.chapter,
        "battle": stage.battle_id if stage else None,
    }


def _sheet(place: Place) -> dict[str, Any]:
    character, values = place.character, entry(place).values
    return {
        "key": place.key,
        "number": place.number,
        "name": character.name,
        "class_id": character.class_id,
        "player": str(place.player) if place.player else None,
        "resting": place.resting,
        "retired": place.retired,
        "base": msgspec.to_builtins(character.to_engine(place.key)),
        "current": msgspec.to_builtins(values),
        "history": [str(line) for line in character.history.all()],
    }


@extend_schema(operation_id="campaigns_list", responses=CampaignSerializer(many=True))
@api_view(["GET"])
def campaigns(request: Request) -> Response:
    own = memberships(request).exclude(role=Member.Role.WAITING)
    return Response(CampaignSerializer([_campaign(member) for member in own], many=True).data)


@extend_schema(responses=CampaignSerializer)
@api_view(["GET"])
def campaign(request: Request, pk: int) -> Response:
    return Response(CampaignSerializer(_campaign(member_of(request, pk))).data)


@extend_schema(operation_id="campaigns_sheets_list", responses=SheetSerializer(many=True))
@api_view(["GET"])
def sheets(request: Request, pk: int) -> Response:
    places = member_of(request, pk).campaign.places.with_sheets().prefetch_related("character__history")
    return Response(SheetSerializer([_sheet(place) for place in places], many=True).data)


@extend_schema(responses=SheetSerializer)
@api_view(["GET"])
def sheet(request: Request, pk: int, number: int) -> Response:
    return Response(SheetSerializer(_sheet(place_in(member_of(request, pk), number))).data)


@extend_schema(responses={(200, "application/json"): OpenApiTypes.OBJECT, (200, "text/markdown"): str})
@api_view(["GET"])
def export(request: Request, pk: int, name: str) -> HttpResponse:
    """`json` is the archive, for masters only. `markdown` is the history as the reader may see it."""
    response = download(member_of(request, pk), name)
    if response is None:
        raise NotFound
    return response


urlpatterns = [
    path("campaigns/", campaigns, name="campaigns"),
    path("campaigns/<int:pk>/", campaign, name="campaign"),
    path("campaigns/<int:pk>/sheets/", sheets, name="sheets"),
    path("campaigns/<int:pk>/sheets/<int:number>/", sheet, name="sheet"),
    path("campaigns/<int:pk>/export/<slug:name>/", export, name="export"),
]
