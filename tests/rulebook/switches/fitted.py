"""Sheets and missions that have a value other than the default for every trait."""

from characters.models import Character, Weapon
from engine.core.modules import MODULES, clash
from missions.models import EnemyProfile, EnemyWeapon, Mission
from rulebook.extras.traits import CHARACTER, ENEMY, MISSION

HOLDERS = {
    Character: CHARACTER,
    Weapon: CHARACTER.weapon,
    EnemyProfile: ENEMY,
    EnemyWeapon: ENEMY.weapon,
    Mission: MISSION,
}


def most_modules():
    chosen = []
    for id_ in MODULES:
        if not clash([*chosen, id_]):
            chosen.append(id_)
    return tuple(chosen)


def unusual(holder):
    return holder.tidy((t.name, next(v for v in t.values if v != t.default)) for t in holder.asked())


def fit_everything():
    for model, holder in HOLDERS.items():
        model.objects.update(traits=unusual(holder))


def everything_is_fitted():
    return all(
        row.traits == unusual(holder) for model, holder in HOLDERS.items() for row in model.objects.all()
    )
