"""A roster's weapons, and which models carry them."""

import re
from collections import Counter

from django.utils.translation import gettext as _
from msgspec.structs import replace

from engine.data.stats import Stat
from missions.importing import selections as tree
from missions.importing import translations
from missions.importing.trees import Node
from missions.importing.units import Loss, Model, Weapon
from missions.importing.values import Values, brief, words_in

_CHARACTERISTICS = {
    Stat.RANGE: "RANGE",
    Stat.ATTACKS: "A",
    Stat.STRENGTH: "S",
    Stat.AP: "AP",
    Stat.DAMAGE: "D",
}
_MODE = "➤"
_HUNTER = re.compile(r"\((hunter ?: ?[^()]+)\)", re.IGNORECASE)
_BEFORE_A_MODE = re.compile(r" [-–—] ")


def _weapon(profile: Node, losses: list[Loss]) -> Weapon:
    title, written = profile.get("name"), tree.characteristics(profile)
    name = " ".join(_HUNTER.sub("", title).lstrip(_MODE).split()) or "?"
    texts = {stat: written.get(key, "") for stat, key in _CHARACTERISTICS.items()}
    texts[Stat.HIT] = written.get("BS", written.get("WS", ""))
    ranged = tree.kind_of(profile) == tree.RANGED and texts[Stat.RANGE].lower() != "melee"
    weapon = Values(texts, name, losses).weapon(name, ranged=ranged)
    keywords = ",".join((written.get("KEYWORDS", ""), *_HUNTER.findall(title))).lower()
    weapon.abilities = list(map(translations.weapon_ability, words_in(keywords)))
    # A datasheet's weapon borrows nothing from its bearer, so what it lacks is asked of it.
    for stat, value in (
        (Stat.ATTACKS, weapon.attacks),
        (Stat.STRENGTH, weapon.strength),
        (Stat.HIT, weapon.skill),
    ):
        if value is None:
            weapon.unread.setdefault(stat.value, brief(texts[stat]))
    return weapon


def weapons_of(gear: Node, losses: list[Loss]) -> list[Weapon]:
    profiles = tree.profiles(gear, tree.RANGED, tree.MELEE)
    weapons = [_weapon(profile, losses) for profile in profiles]
    stems = [_BEFORE_A_MODE.split(weapon.name)[0] for weapon in weapons]
    alike = Counter((stem, weapon.type) for stem, weapon in zip(stems, weapons, strict=True))
    own_name = gear.get("customName") if tree.is_weapon(gear) else ""
    for profile, weapon, stem in zip(profiles, weapons, stems, strict=True):
        # Older data gives modes no mark, but the same name before a dash.
        if stem != weapon.name and (profile.get("name").startswith(_MODE) or alike[stem, weapon.type] > 1):
            weapon.mode_of = stem
        elif profile.get("name").startswith(_MODE):
            weapon.mode_of = gear.get("name") or stem
        if own_name:
            weapon.name = (
                own_name + weapon.name[len(stem) :] if len(set(stems)) == 1 else f"{own_name} - {weapon.name}"
            )
    return weapons


def _shares(models: list[Model], number: int) -> list[int]:
    """As evenly as can be. What is over goes to a kind of just that many models, or else to the commonest."""
    each, over = divmod(number, sum(model.count for model in models))
    shares = [each * model.count for model in models]
    for place in sorted(range(len(models)), key=lambda n: (models[n].count != over, -models[n].count)):
        extra = min(over, models[place].count)
        shares[place] += extra
        over -= extra
    return shares


def arm(models: list[Model], gear: Node, number: int, losses: list[Loss]) -> None:
    """`number` is how many there are among all these models."""
    weapons = weapons_of(gear, losses)
    if not weapons:
        return
    shares = [(model, share) for model, share in zip(models, _shares(models, number), strict=True) if share]
    for model, share in shares:
        model.weapons += [replace(weapon, total=share).shared_by(model.count) for weapon in weapons]
    if len(models) > 1 and number % sum(model.count for model in models):
        why = _("The file does not say which models carry it. Here it goes to: %(names)s.")
        names = brief(", ".join(model.name for model, _share in shares))
        losses.append(Loss(brief(tree.name_of(gear)), why % {"names": names}, minor=True))
