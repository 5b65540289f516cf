"""A battle over HTTP: the same views and services as the pages."""

from typing import Annotated

import msgspec
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response

import engine
from battles import services
from battles.access import seated
from battles.commands import Commands
from battles.log import step_of
from battles.models import Battle
from battles.services import Actor

Key = Annotated[str, msgspec.Meta(pattern=r"^[!-~]{1,64}\Z")]


class Play(msgspec.Struct, forbid_unknown_fields=True):
    commands: Commands
    revision: int
    key: Key | None = None


def _seen(battle: Battle, actor: Actor) -> dict[str, object]:
    state = services.state_of(battle)
    return {
        "revision": battle.revision,
        "closed": battle.closed,
        "view": msgspec.to_builtins(engine.view(state, actor.seat)),
        "options": msgspec.to_builtins([] if battle.closed else engine.options(state, actor.seat)),
    }


@api_view(["GET"])
def battle_view(request: Request, pk: int) -> Response:
    return Response(_seen(*seated(request.user, pk)))


@api_view(["POST"])
def battle_commands(request: Request, pk: int) -> Response:
    battle, actor = seated(request.user, pk)
    try:
        asked = msgspec.convert(request.data, Play)
    except msgspec.ValidationError as error:
        raise ParseError(str(error)) from None
    entry = services.play(battle, actor, asked.commands, revision=asked.revision, key=asked.key)
    step = step_of(entry, services.state_of(battle), actor.seat)
    events = msgspec.to_builtins([line.event for line in step.lines])
    return Response({"entry": entry.number, "events": events} | _seen(battle, actor))


urlpatterns = [
    path("battles/<int:pk>/", battle_view, name="battle"),
    path("battles/<int:pk>/commands/", battle_commands, name="battle_commands"),
]
