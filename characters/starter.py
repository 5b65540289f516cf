"""Class templates, and the starter party that is built from six of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction

from accounts.models import User
from characters.models import Character, Weapon
from characters.services.sheets import save_character
from common.content import read_content, with_dice_read
from engine.data.abilities import Ability


def keywords_and_abilities(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Those of any starter sheet, as its model takes them. Keywords are one text, or a list."""
    keywords = entry.get("keywords", "")
    abilities = [with_dice_read(ability) for ability in entry.get("abilities", ())]
    return {
        "keywords": keywords if isinstance(keywords, str) else ", ".join(keywords),
        "abilities": msgspec.convert(abilities, tuple[Ability, ...]),
    }


@dataclass(frozen=True)
class Template:
    key: str
    name: str
    blurb: str
    class_id: str
    stats: Mapping[str, int]
    weapons: Sequence[Mapping[str, Any]]
    keywords: str = ""
    abilities: tuple[Ability, ...] = ()
    class_name: str = ""

    def build(self, owner: User | None) -> tuple[Character, list[Weapon]]:
        """A character under the template's name, and its weapons, none of them saved."""
        own = {
            name: getattr(self, name) for name in ("name", "class_id", "class_name", "keywords", "abilities")
        }
        character = Character(owner=owner, **own, **self.stats)
        return character, [Weapon(number=n, **weapon) for n, weapon in enumerate(self.weapons, 1)]


def templates() -> list[Template]:
    """The class templates, two for each class, in the active language."""
    entries = read_content("characters")["templates"].items()
    return [Template(key, **entry | keywords_and_abilities(entry)) for key, entry in entries]


@transaction.atomic
def create_party(owner: User | None) -> list[Character]:
    """Six new characters each time, since a character is in one unfinished campaign at most."""
    by_key = {template.key: template for template in templates()}
    party = []
    for key, name in read_content("characters")["party"].items():
        character, weapons = by_key[key].build(owner)
        character.name = name
        party.append(save_character(character, weapons))
    return party
