from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from common.refusals import Refused
from engine.data.sheet import Sheet
from engine.names import folded, names_for
from jobs.imports import importing
from missions.importing.offers import Offer
from missions.models import EnemyProfile, EnemyWeapon


def _as_imported(sheet: Sheet, key: str) -> Sheet:
    """Without what no roster can say."""
    weapons = tuple(replace(weapon, traits=()) for weapon in sheet.weapons)
    return replace(sheet, key=key, rules=(), weapons=weapons, traits=())


def name_to_import(offer: Offer, sheets: Sequence[Sheet]) -> str | None:
    """A name that none of the sheets has, or None if the offer is already among them."""
    if offer.gaps:
        raise Refused(_("%(name)s has cells to fill in.") % {"name": offer.model.name})
    wanted, model = offer.sheet, offer.model
    for name in chain([model.name], names_for(offer.name_with_unit)):
        namesakes = [
            _as_imported(sheet, wanted.key) for sheet in sheets if folded(sheet.name) == folded(name)
        ]
        if replace(wanted, name=name) in namesakes:
            return None
        if not namesakes:
            break
    return name


def import_profiles(owner: User, offers: Sequence[Offer]) -> list[EnemyProfile]:
    """Adds the offered profiles, all or none. Those that the library already has are skipped."""
    created = []
    with importing(owner) as into:
        library = EnemyProfile.objects.filter(owner=owner).prefetch_related("weapons")
        sheets = [profile.to_engine("") for profile in library]
        for offer in offers:
            into.rest_if_due()
            if name := name_to_import(offer, sheets):
                profile = EnemyProfile(
                    name=name,
                    unit_size=offer.model.count,
                    fires_everything=offer.model.fires_everything,
                    **offer.columns(),
                )
                created.append(into.add(profile))
                for weapon in (weapons := offer.weapons(EnemyWeapon)):
                    weapon.profile = profile
                into.attach(weapons)
                sheets.append(replace(offer.sheet, name=name))
    return created
