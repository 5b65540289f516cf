"""A datasheet's values in a line, to choose by. The preview shows how they are read."""

from django.utils.translation import gettext as _

from engine.data.stats import Stat
from missions.catalogue.datasheets import Profile, WeaponLine
from missions.catalogue.prose import plain
from missions.catalogue.wargear import Wargear, is_ranged
from rulebook.effects import STATS


def _marked(cell: str, mark: str) -> str:
    return cell + mark if cell.isdecimal() else cell


def of_profile(profile: Profile) -> str:
    parts = [
        profile.move,
        f"{STATS[Stat.TOUGHNESS]} {profile.toughness}",
        f"🩸{profile.wounds}",
        f"🛡️{profile.save}",
    ]
    return plain(" · ".join(parts))


def _of_weapon(line: WeaponLine, name: str) -> str:
    parts = [
        plain(line.name).removeprefix(name).strip(" -–—"),
        _marked(line.range, '"') if is_ranged(line) else "",
        f"{_('Att')} {line.attacks}",
        ("🎯" if is_ranged(line) else "🗡️") + _marked(line.skill, "+"),
        f"{_('Str')} {line.strength}",
        f"💥{line.damage}",
        f"+{line.ap.lstrip('-+')} AP",
        line.abilities,
    ]
    return plain(" · ".join(filter(None, parts)))


def of_wargear(item: Wargear) -> list[str]:
    return (
        [plain(item.ability.text)] if item.ability else [_of_weapon(line, item.name) for line in item.weapons]
    )
