"""How many of a weapon a unit has, and how it uses them, in the reader's language."""

from django.utils.translation import gettext as _

from engine.views.units import Values, WeaponView
from rulebook.names import weapon_name


def count_mark(weapon: WeaponView) -> str:
    """Blank where each model has one."""
    return "" if weapon.count is None else f"{weapon.count}×"


def counted_name(weapon: WeaponView) -> str:
    return f"{count_mark(weapon)} {weapon_name(weapon.name)}".lstrip()


def mode_note(weapon: WeaponView) -> str:
    """Blank for a weapon that is no mode, or whose name already says of what."""
    if weapon.mode_of.casefold() in weapon.name.casefold():
        return ""
    return _("Mode of %(weapon)s") % {"weapon": weapon.mode_of}


def unit_notes(values: Values) -> list[str]:
    """Its keywords, and whether it fires everything."""
    return [*values.keywords, *([_("Fires everything")] if values.fires_everything else [])]
