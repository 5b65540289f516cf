"""The pictures on standees. One with no picture has its emblem."""

from collections.abc import Mapping

from characters.models import Character
from characters.services.sheets import square_portrait
from missions.models import EnemyProfile, Mission
from missions.pictures.services import jpegs
from missions.printing.enemies import profiles_in

# Whom each standee shows, by the key of its emblem.
Likenesses = Mapping[str, Character | EnemyProfile]


def picture_of(who: Character | EnemyProfile) -> bytes | None:
    """A JPEG or a PNG, which the standee crops to a square."""
    return square_portrait(who) if isinstance(who, Character) else jpegs([who.picture]).get(who.picture)


def likenesses_in(mission: Mission) -> dict[str, EnemyProfile]:
    allies = {f"ally{n}": ally.profile for n, ally in enumerate(mission.allies.select_related("profile"), 1)}
    return {profile.name: profile for profile in profiles_in(mission)} | allies
