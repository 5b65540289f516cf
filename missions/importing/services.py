from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from engine.data.sheet import Sheet
from engine.data.stats import NO_SAVE
from missions.importing.offers import Offer, names_for
from missions.models import EnemyProfile, EnemyWeapon
from missions.services import save_profile


def _as_imported(sheet: Sheet, key: str) -> Sheet:
    """Without what no roster can say."""
    weapons = tuple(replace(weapon, traits=()) for weapon in sheet.weapons)
    return replace(sheet, key=key, rules=(), weapons=weapons, traits=())


def free_name(offer: Offer, sheets: Sequence[Sheet]) -> str | None:
    """A name that none of the sheets has, or None if the offer is already among them."""
    wanted, model = offer.sheet, offer.model
    for name in names_for(model.name):
        namesakes = [_as_imported(sheet, wanted.key) for sheet in sheets if sheet.name == name]
        if replace(wanted, name=name) in namesakes:
            return None
        if not namesakes:
            break
    return name


@transaction.atomic
def import_profiles(owner: User, offers: Sequence[Offer]) -> list[EnemyProfile]:
    """Those that the library already has are skipped, so importing twice is importing once."""
    # On PostgreSQL this makes the two halves of a double click take turns.
    User.objects.select_for_update().get(pk=owner.pk)
    library = EnemyProfile.objects.filter(owner=owner).prefetch_related("weapons")
    sheets, created = [profile.to_engine("") for profile in library], []
    for offer in offers:
        if name := free_name(offer, sheets):
            profile = EnemyProfile(
                owner=owner,
                invulnerable=offer.model.invulnerable or NO_SAVE,
                keywords=", ".join(offer.model.keywords),
                unit_size=offer.model.count,
                **offer.fields | {"name": name},
            )
            created.append(save_profile(profile, offer.weapons(EnemyWeapon)))
            sheets.append(replace(offer.sheet, name=name))
    return created
