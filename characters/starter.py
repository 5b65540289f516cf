from django.db import transaction

from accounts.models import User
from characters.models import Character, Weapon
from characters.services.sheets import save_character
from stratagems.content import read_content


@transaction.atomic
def create_party(owner: User | None) -> list[Character]:
    """Six new characters each time, since a character is in one unfinished campaign at most."""
    party = []
    for entry in read_content("characters")["characters"]:
        weapons = [Weapon(**weapon) for weapon in entry.pop("weapons")]
        party.append(save_character(Character(owner=owner, **entry), weapons))
    return party
