"""How whatever a battle belongs to, such as a campaign, shows on its pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.http import HttpRequest

from battles.models import Battle


@dataclass(frozen=True)
class Host:
    """What a campaign or skirmish adds to its battle's pages.

    `finish_url` takes the master's POST once the battle has ended. `template` is drawn at the side of the
    dashboard, and `alerts` at its top. `board` is the JSON of its board, secrets and all. `notes` are for
    masters alone.
    """

    title: str = ""
    home_url: str = "/"
    finish_url: str = ""
    briefing: str = ""
    notes: str = ""
    board: str = ""
    portraits: Mapping[str, str] = field(default_factory=dict)
    template: str = ""
    alerts: str = ""
    context: Mapping[str, object] = field(default_factory=dict)


Finder = Callable[[Battle, HttpRequest], Host | None]
_finders: list[Finder] = []


def register(finder: Finder) -> Finder:
    _finders.append(finder)
    return finder


def host_of(battle: Battle, request: HttpRequest) -> Host:
    return next((host for finder in _finders if (host := finder(battle, request))), Host())
