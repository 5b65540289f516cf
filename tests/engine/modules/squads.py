"""Shooting at a squad, with every die scripted."""

from engine.data.commands import Attack, Use
from tests.engine.table import Table, blade, enemy, gun, pg

HIT, CRITICAL = 3, 6


def aimed(module, *marks, models=4, attacks=4, abilities=(), weapon="gun", settings=(), **squad):
    """Ada has declared her attack. The squad's models have 1 PF and no save, unless it says otherwise."""
    arms = [gun(*abilities, attacks=attacks), blade(attacks=attacks)]
    target = enemy(models=models, **{"wounds": 1, "save": 7} | squad)
    table = Table(pg(weapons=arms), enemies=[target], modules=[module], settings=settings)
    if weapon == "blade":
        table.engage()
    return table.do(Attack("ada", weapon, "e1"), *(Use(module, "ada", "e1", choice=mark) for mark in marks))


def wound(table, plain, unsavable=0):
    """Every attack hits and wounds. A critical wound allows no save if the gun is devastating."""
    count = plain + unsavable
    return table.do(dice=[*[HIT] * count, *[CRITICAL] * unsavable, *[4] * plain], once=True)


def dead(table):
    return [n for n, model in enumerate(table.battle.units["e1"].models, start=1) if model.dead]
