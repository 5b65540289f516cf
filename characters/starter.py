"""Class templates, and the starter party that is built from six of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from accounts.models import User
from characters.models import Character, Weapon
from characters.services.sheets import save_character
from common.content import read_content


@dataclass(frozen=True)
class Template:
    key: str
    name: str
    blurb: str
    class_id: str
    stats: Mapping[str, int]
    weapons: Sequence[Mapping[str, Any]]

    def build(self, owner: User | None) -> tuple[Character, list[Weapon]]:
        """A character under the template's name, and its weapons, none of them saved."""
        character = Character(owner=owner, name=self.name, class_id=self.class_id, **self.stats)
        return character, [Weapon(number=n, **weapon) for n, weapon in enumerate(self.weapons, 1)]


def templates() -> list[Template]:
    """The class templates, two for each class, in the active language."""
    return [Template(key, **entry) for key, entry in read_content("characters")["templates"].items()]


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
