from collections.abc import Iterable
from pathlib import Path

from django.utils.translation import ngettext

from characters.printing import notation
from common import emblems
from common.paging import chunks
from common.paper import FITTED_WEIGHT, Pdf, typeset_parts, weight
from engine.data.commands import Role
from engine.data.sheet import Sheet
from engine.views.units import view_sheet
from missions.models import EnemyProfile, Mission
from missions.scenes.script import brought_by, script_of
from rulebook.armament import unit_notes
from rulebook.extras.display import on_sheet
from rulebook.extras.traits import ENEMY, Modules


def modules() -> dict[str, bytes]:
    """For the `files` of a template that imports "profile.typ"."""
    return notation.module() | {"profile.typ": Path(__file__).with_name("profile.typ").read_bytes()}


def profile(sheet: Sheet, in_play: Modules) -> dict[str, object]:
    values = view_sheet(sheet, Role.ENEMY)
    models = ngettext("%(count)s model", "%(count)s models", sheet.models) % {"count": sheet.models}
    return {
        "name": sheet.name,
        "emblem": emblems.drawing(sheet.name, hostile=True),
        "tags": [models, *unit_notes(values), *(one.name for one in on_sheet(ENEMY, sheet, in_play))],
        "stats": notation.statline(values),
        "headings": notation.weapon_headings(),
        "weapons": [notation.weapon_row(weapon) for weapon in values.weapons],
        "abilities": notation.abilities(values),
    }


def profiles_in(mission: Mission) -> list[EnemyProfile]:
    """Its enemies and then its allies, each once."""
    waves, allies = (rows.prefetch_related("profile__weapons") for rows in (mission.waves, mission.allies))
    enemies = [*(wave.profile for wave in waves), *brought_by(script_of(mission))]
    return list(dict.fromkeys([*enemies, *(ally.profile for ally in allies)]))


def print_enemies(title: str, profiles: Iterable[EnemyProfile], in_play: Modules = ()) -> Pdf:
    cards = (profile(one.to_engine("profile"), in_play) for one in profiles)
    parts = [{"title": title, "cards": some} for some in chunks(cards, weight, FITTED_WEIGHT, multiple=8)]
    return typeset_parts(Path(__file__).with_name("enemies.typ"), parts, modules())
