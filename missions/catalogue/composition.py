"""The kinds of model in a datasheet, and how many there are of each, from the prose of its composition."""

import re

from msgspec import Struct

from common.search import fold
from missions.catalogue.datasheets import Datasheet, Profile
from missions.catalogue.prose import closest, plain, stem

MOST_KINDS = 12

_ASIDE = re.compile(r" [-–—] epic hero.*|\(.*|[.*:]+$", re.IGNORECASE)
_NEXT_KIND = re.compile(r"(?:, and|,| and) (?=[0-9])")
_KIND = re.compile(r"([0-9]{1,3})(?: ?[-‐‑–] ?([0-9]{1,3}))? (.+)")


class Kind(Struct):
    """`size` is its number in the smallest unit, or None if the datasheet does not say."""

    name: str
    size: int | None = None
    most: int | None = None
    profile: Profile | None = None
    # How many of each piece of wargear a model starts with, by its place in the datasheet's.
    starts_with: dict[int, int] = {}
    # The names of all the kinds that were alike, and became this one.
    joined: list[str] = []


def _listed(datasheet: Datasheet) -> list[Kind]:
    kinds: dict[str, Kind] = {}
    alternative = False
    for line in map(plain, datasheet.composition):
        alternative |= fold(line) == "or"
        parts = [_KIND.fullmatch(part.strip()) for part in _NEXT_KIND.split(_ASIDE.sub("", line))]
        for size, most, name in (part.groups() for part in parts if part):
            kind = kinds.setdefault(stem(name), Kind(name, 0 if alternative else int(size)))
            kind.most = max(kind.most or 0, int(most or size))
    return list(kinds.values())


def _give_profiles(kinds: list[Kind], datasheet: Datasheet) -> None:
    profiles = {plain(profile.name): profile for profile in reversed(datasheet.profiles)}
    for kind in kinds:
        if name := closest(kind.name, profiles):
            kind.profile = profiles[name]
    # The rest share the only profile, the only one left, or the one that is named after the unit.
    spare = [profile for profile in datasheet.profiles if all(kind.profile != profile for kind in kinds)]
    of_the_unit = profiles.get(closest(datasheet.name, profiles) or "")
    only = next((some[0] for some in (datasheet.profiles, spare) if len(some) == 1), of_the_unit)
    for kind in kinds:
        kind.profile = kind.profile or only


def kinds_of(datasheet: Datasheet) -> list[Kind]:
    kinds = _listed(datasheet)[:MOST_KINDS]
    _give_profiles(kinds, datasheet)
    size = 0 if kinds else None
    for profile in datasheet.profiles:
        if all(kind.profile != profile for kind in kinds):
            kinds.append(Kind(plain(profile.name) or datasheet.name, size, profile=profile))
    return kinds[:MOST_KINDS] or [Kind(datasheet.name)]
