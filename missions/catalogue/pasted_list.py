"""The army list that was last pasted in a browser. Its session keeps it, since no address has room for it."""

from hashlib import sha256

from django.http import HttpRequest

from accounts.access import user_of
from missions.catalogue.army_lists import Matches, match_army_list
from missions.catalogue.list_text import LIST_LENGTH

_KEPT, _PICKED = "army_list", "army_list_picked"


def _key_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def keep(request: HttpRequest, text: str) -> str:
    """Returns the query that shows its units on the catalogue's page."""
    request.session[_KEPT] = kept = text[:LIST_LENGTH]
    request.session[_PICKED] = []
    return f"?list={_key_of(kept)}"


def asked_for(request: HttpRequest) -> Matches | None:
    """The list that the address names, unless another has taken its place."""
    text = request.session.get(_KEPT, "")
    return match_army_list(user_of(request), text) if request.GET.get("list") == _key_of(text) else None


def picked(request: HttpRequest) -> list[int]:
    """The places, among its matches, of those whose sheets were sent to be saved."""
    return list(request.session.get(_PICKED, ()))


def note_picked(request: HttpRequest, place: int) -> None:
    request.session[_PICKED] = sorted({*picked(request), place})
