from collections import defaultdict

from accounts.models import User
from common.search import matches
from missions.models import EnemyProfile, EnemyWeapon


def profiles_matching(owner: User, query: str) -> list[int]:
    """The ids of the matching profiles, in the library's order.

    A word can be of a name, a keyword or a weapon.
    """
    library = EnemyProfile.objects.filter(owner=owner)
    if not query.split():
        return list(library.values_list("pk", flat=True))
    weapons = defaultdict(list)
    for profile, name in EnemyWeapon.objects.filter(profile__owner=owner).values_list("profile", "name"):
        weapons[profile].append(name)
    described = library.values_list("pk", "name", "keywords")
    return [pk for pk, *words in described if matches(query, *words, *weapons[pk])]
