"""What a live page can post, by the name of the button."""

import hashlib
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.http import QueryDict

from accounts.models import User
from battles import services, tasks
from battles.commands import from_form
from battles.forms import TrayForm
from battles.habits import WAYS
from battles.models import Battle
from battles.pages.tips import TIPS
from battles.services import Actor
from engine.data.refusals import Code, insist
from rulebook.refusals import Why, refused


def _whole(data: QueryDict, name: str) -> int:
    text = str(data.get(name, ""))
    if not (text.isdecimal() and len(text) < 10):
        raise refused(Why.MALFORMED)
    return int(text)


def _key(data: QueryDict) -> str:
    """The same form from the same revision is the same request, whether tapped twice or sent again."""
    fields = sorted(item for item in data.lists() if item[0] not in ("csrfmiddlewaretoken", "tip"))
    return hashlib.sha256(repr(fields).encode()).hexdigest()


def _play(battle: Battle, actor: Actor, data: QueryDict) -> None:
    services.play(battle, actor, from_form(data), revision=_whole(data, "revision"), key=_key(data))


def _undo(battle: Battle, actor: Actor, data: QueryDict) -> None:
    services.undo(battle, actor, _whole(data, "undo"), revision=_whole(data, "revision"), key=_key(data))


def _tray(battle: Battle, actor: Actor, data: QueryDict) -> None:
    form = TrayForm(data)
    if not form.is_valid():
        raise ValidationError([error for errors in form.errors.as_data().values() for error in errors])
    tasks.throw_in_tray(battle, actor, **form.cleaned_data, key=_key(data))


def _volley(battle: Battle, actor: Actor, data: QueryDict) -> None:
    tasks.roll_volley(battle, actor, revision=_whole(data, "revision"))


def _hold(battle: Battle, actor: Actor, data: QueryDict) -> None:
    services.hold(battle, actor, on=bool(_whole(data, "hold")))


def _retry_dice(battle: Battle, actor: Actor, _data: QueryDict) -> None:
    tasks.retry_dice(battle, actor)


def _resume(battle: Battle, actor: Actor, _data: QueryDict) -> None:
    insist(actor.seat.master, Code.WRONG_SEAT)
    services.resume(battle)


def _way(battle: Battle, actor: Actor, data: QueryDict) -> None:
    if data["usual_way"] not in WAYS:
        raise refused(Why.MALFORMED)
    services.set_habit(battle, actor, way=data["usual_way"])


def _own_saves(battle: Battle, actor: Actor, data: QueryDict) -> None:
    services.set_habit(battle, actor, own_saves=bool(_whole(data, "own_saves")))


def _tips(_battle: Battle, actor: Actor, data: QueryDict) -> None:
    services.set_tips(actor, on=bool(_whole(data, "tips")))


def note_tip(user: User | None, data: QueryDict) -> None:
    """Any post may name the tip that its page showed."""
    if user and (tip := str(data.get("tip"))) in TIPS:
        services.mark_tip_read(user, tip)


_ACTIONS: dict[str, Callable[[Battle, Actor, QueryDict], None]] = {
    "undo": _undo,
    "tray": _tray,
    "volley": _volley,
    "hold": _hold,
    "retry_dice": _retry_dice,
    "resume": _resume,
    "usual_way": _way,
    "own_saves": _own_saves,
    "tips": _tips,
}


def carry_out(battle: Battle, actor: Actor, data: QueryDict) -> None:
    note_tip(actor.user, data)
    next((action for name, action in _ACTIONS.items() if name in data), _play)(battle, actor, data)
