"""Making as few sheets of a unit as its models allow."""

import msgspec
from msgspec.structs import replace

from characters.models.bases import MOST_WEAPONS
from engine.data.stats import MOST_COPIES, MOST_MODELS, SHEET_STATS, Stat
from missions.importing.units import COUNT, Model, Unit, Weapon

_FROM_WEAPONS = (Stat.STRENGTH, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL)


def _body(model: Model) -> bytes:
    values = [model[stat] for stat in SHEET_STATS if stat not in _FROM_WEAPONS]
    name = model.name if model.named else ""
    return msgspec.json.encode([values, model.unread, model.class_id, name, model.fires_everything])


def _weapons(*models: Model) -> list[Weapon]:
    """Each weapon once, with its total. It takes its bearer's Strength and skill, which may differ."""
    weapons: dict[bytes, Weapon] = {}
    for model in models:
        for weapon in model.weapons:
            own = replace(weapon, count=1, total=0)
            if len(models) > 1:
                skill = model[Stat.MELEE_SKILL if weapon.type == "melee" else Stat.BALLISTIC_SKILL]
                own.strength = weapon.strength or (
                    None if Stat.STRENGTH in own.unread else model[Stat.STRENGTH]
                )
                own.skill = weapon.skill or (None if Stat.HIT in own.unread else skill)
            kept = weapons.setdefault(msgspec.json.encode(own), own)
            kept.total = (kept.total or 0) + model.total_of(weapon)
    count = sum(model.count for model in models)
    return [weapon.shared_by(count) for weapon in weapons.values()]


def _joined(one: Model, other: Model) -> Model | None:
    if one.count + other.count > MOST_MODELS:
        return None
    joined = replace(
        one,
        count=one.count + other.count,
        weapons=_weapons(one, other),
        keywords=list(dict.fromkeys(one.keywords + other.keywords)),
        abilities=list(dict.fromkeys(one.abilities + other.abilities)),
    )
    too_many = any(joined.total_of(weapon) > MOST_COPIES for weapon in joined.weapons)
    return None if too_many or len(joined.weapons) > MOST_WEAPONS else joined


def kinds_in(unit: Unit, *, as_squads: bool) -> list[Model]:
    """With `as_squads`, models of the same values are one kind, whatever their weapons."""
    kinds: dict[int, Model] = {}
    # By their values, the kind that further models may join: the latest, unless it has more weapons.
    latest: dict[bytes, int] = {}
    mixed = set[int]()
    # The commonest models come first, so that theirs are the name and the first weapons of a squad.
    for place, model in sorted(enumerate(unit.models), key=lambda pair: -pair[1].count):
        body = _body(model)
        first = latest.get(body) if as_squads else None
        if first is not None and (joined := _joined(kinds[first], model)):
            kinds[first] = joined
            mixed.add(first)
        else:
            kinds[place] = replace(model, weapons=model.weapons if COUNT in model.unread else _weapons(model))
            if first is None or len(model.weapons) <= len(kinds[first].weapons):
                latest[body] = place
    unnamed = [place for place, kind in kinds.items() if not kind.named]
    if unnamed and (len(kinds) == 1 or unit.named or unnamed[0] in mixed):
        kinds[unnamed[0]].name = unit.name
    return [kinds[place] for place in sorted(kinds)]
