"""Searching a master's missions and enemies."""

from collections import defaultdict

from accounts.models import User
from accounts.veils import library_of
from common.search import matches
from missions.models import EnemyProfile, EnemyWeapon, Mission, Wave


def missions_matching(owner: User, query: str) -> list[int]:
    """The ids of the missions that match by their name, their primary or an enemy, in the library's order."""
    library = library_of(owner, Mission)
    if not query.split():
        return list(library.values_list("pk", flat=True))
    enemies = defaultdict(list)
    for mission, name in Wave.objects.filter(mission__owner=owner).values_list("mission", "profile__name"):
        enemies[mission].append(name)
    described = library.values_list("pk", "name", "primary")
    return [pk for pk, *words in described if matches(query, *words, *enemies[pk])]


def profiles_matching(owner: User, query: str) -> list[int]:
    """The ids of the matching profiles, in the library's order.

    A word can be of a name, a keyword or a weapon.
    """
    library = library_of(owner, EnemyProfile)
    if not query.split():
        return list(library.values_list("pk", flat=True))
    weapons = defaultdict(list)
    for profile, name in EnemyWeapon.objects.filter(profile__owner=owner).values_list("profile", "name"):
        weapons[profile].append(name)
    described = library.values_list("pk", "name", "keywords")
    return [pk for pk, *words in described if matches(query, *words, *weapons[pk])]
