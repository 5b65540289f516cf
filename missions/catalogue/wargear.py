"""What a datasheet's models may carry."""

import re
from collections import defaultdict
from typing import NamedTuple

from missions.catalogue.datasheets import AbilityLine, Datasheet, WeaponLine
from missions.catalogue.prose import plain, stem
from missions.importing.values import is_nothing

_MODE = re.compile(r" [-–—] ")


class Wargear(NamedTuple):
    """A weapon, with a line for each mode and for its use in melee, or an item that gives an ability."""

    name: str
    weapons: tuple[WeaponLine, ...] = ()
    ability: AbilityLine | None = None


def is_ranged(line: WeaponLine) -> bool:
    return "melee" not in (line.type.lower(), line.range.lower())


def is_wargear(ability: AbilityLine) -> bool:
    return ability.type.lower() == "wargear"


def _is_placeholder(line: WeaponLine) -> bool:
    """A datasheet with no weapons has such a row."""
    return not line.name and is_nothing(line.strength) and is_nothing(line.damage)


def wargear_of(datasheet: Datasheet) -> list[Wargear]:
    weapons: defaultdict[str | int, list[WeaponLine]] = defaultdict(list)
    for number, line in enumerate(datasheet.weapons):
        if not _is_placeholder(line):
            weapons[stem(_MODE.split(plain(line.name))[0]) or number].append(line)
    return [
        *(Wargear(_MODE.split(plain(lines[0].name))[0], tuple(lines)) for lines in weapons.values()),
        *(Wargear(plain(line.name), ability=line) for line in datasheet.abilities if is_wargear(line)),
    ]
