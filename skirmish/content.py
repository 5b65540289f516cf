"""The squads, enemies and mission cards that come with the app, in the active language."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from characters.starter import keywords_and_abilities
from common.content import read_content
from engine.data.sheet import Sheet
from skirmish.data import Band, Card, Lineup
from skirmish.models import Fighter, FighterWeapon, lineup_of


class Recruit(NamedTuple):
    """An unsaved fighter with its weapons."""

    fighter: Fighter
    weapons: list[FighterWeapon]
    blurb: str = ""


class ReadyMade(NamedTuple):
    name: str
    blurb: str
    recruits: list[Recruit]

    def lineup(self) -> Lineup:
        return lineup_of(self.name, [one.fighter.to_engine(one.weapons) for one in self.recruits])


def _recruit(entry: Mapping[str, Any]) -> Recruit:
    class_ = {name: entry.get(name, "") for name in ("class_id", "class_name")}
    fighter = Fighter(name=entry["name"], **class_, **keywords_and_abilities(entry), **entry["stats"])
    weapons = [FighterWeapon(number=n, **weapon) for n, weapon in enumerate(entry["weapons"], 1)]
    return Recruit(fighter, weapons, entry.get("blurb", ""))


def ready_made() -> dict[str, ReadyMade]:
    return {
        key: ReadyMade(entry["name"], entry["blurb"], [_recruit(one) for one in entry["fighters"]])
        for key, entry in read_content("skirmish")["squads"].items()
    }


def _profile(entry: Mapping[str, Any]) -> Sheet:
    fighter, weapons, _blurb = _recruit(entry)
    everything = entry.get("fires_everything", False)
    return replace(fighter.to_engine(weapons), key=entry["key"], fires_everything=everything)


def bands() -> list[Band]:
    return [
        Band(entry["name"], entry["blurb"], tuple(map(_profile, entry["enemies"])))
        for entry in read_content("skirmish")["bands"].values()
    ]


def deck() -> list[Card]:
    return [
        msgspec.convert({"key": key, **entry}, Card)
        for key, entry in read_content("skirmish")["cards"].items()
    ]
