"""The costly parts of a sheet's page, as regions that are drawn once until the sheet changes."""

from characters.models import Character, Kind
from characters.models.awards import KIND_NAMES
from common.regions import Region

_IN_ORDER = (Kind.PRESTIGE, Kind.SCAR, Kind.MODIFICATION)


def awards_region(character: Character, note_url: str = "") -> Region:
    """With a `note_url`, each award has a form for its player's line."""
    weapons = character.weapon_names()
    awards = [
        {
            "pk": award.pk,
            "kind": award.kind,
            "kind_name": KIND_NAMES[Kind(award.kind)],
            "name": award.name,
            "detail": weapons.get(award.weapon_id) or award.chosen,
            "description": award.description,
            "card": award.engine_card,
            "story": award.story(),
            "note": award.note,
        }
        for award in sorted(character.awards.all(), key=lambda award: _IN_ORDER.index(Kind(award.kind)))
    ]
    return Region("awards", "characters/_awards.html", awards=awards, note_url=note_url)
