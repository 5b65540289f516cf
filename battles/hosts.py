"""How whatever a battle belongs to, such as a campaign, shows on its pages."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from django.http import HttpRequest

from battles.models import Battle
from common.regions import Region
from engine.data.commands import Seat


@dataclass(frozen=True, slots=True)
class Host:
    """What a campaign or skirmish adds to its battle's pages.

    `finish_url` takes the master's POST once the battle has ended. `board` is the JSON of its board, and
    `handouts` the texts of its scenes, secrets and all. So are the tags of their pictures, and those of the
    enemies' and allies' by name; `picture_at` gives a tag's address.
    `notes` and `alerts` are for the dashboard. `panel` goes at the side of any screen, and is
    given the keys of the battle's units, or None once nobody can join it.
    """

    title: str = ""
    home_url: str = "/"
    finish_url: str = ""
    kit_url: str = ""
    briefing: str = ""
    board: str = ""
    skirmish: bool = False
    portraits: Mapping[str, str] = field(default_factory=dict)
    handouts: Mapping[str, str] = field(default_factory=dict)
    handout_pictures: Mapping[str, str] = field(default_factory=dict)
    unit_pictures: Mapping[str, str] = field(default_factory=dict)
    picture_at: Callable[[str], str] = str
    notes: str = ""
    alerts: Region | None = None
    panel: Callable[[Collection[str] | None], Region | None] = lambda _units: None


Finder = Callable[[Battle, Seat, HttpRequest], Host | None]
_finders: list[Finder] = []


def register(finder: Finder) -> Finder:
    _finders.append(finder)
    return finder


def host_of(battle: Battle, seat: Seat, request: HttpRequest) -> Host:
    return next((host for finder in _finders if (host := finder(battle, seat, request))), Host())
