"""Where everybody stands, and the line of what is about to happen, for the template to draw."""

from math import dist
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.first_fight.moments import Moment
from battles.first_fight.script import Point
from common.emblems import shapes
from engine.data import commands as do
from engine.data.base import Side
from engine.rules.terrain import HALF_HIDDEN
from engine.views.battle import BattleView
from engine.views.prompts import ThrowView
from engine.views.units import UnitView
from rulebook.log_lines import emblem_key, inches, name

# The drawing's units to an inch.
SCALE = 15


class Arrow(NamedTuple):
    """A unit's `move`, or its `aim` at another. `inches` is how far it went, or the gap between the bases."""

    kind: str
    start: Point
    end: Point
    inches: int


def gap(moment: Moment, one: Point, other: Point) -> int:
    return round(dist(one, other) - moment.script.board.base)


def _aimed(moment: Moment, view: BattleView) -> tuple[str, str] | None:
    throw = view.prompt
    if isinstance(throw, ThrowView) and throw.attack:
        return throw.attack.attacker.key, throw.attack.target.key
    if isinstance(throw, ThrowView) and throw.target:
        return throw.unit.key, throw.target.key
    deeds = (one for one in moment.step.tap if isinstance(one, do.Attack | do.Charge | do.Use))
    return next(((one.unit, one.target) for one in deeds if one.target in moment.places), None)


def arrows(moment: Moment, view: BattleView) -> list[Arrow]:
    moves = ((moment.came_from[key], to) for key, to in moment.step.at.items() if key in moment.came_from)
    found = [Arrow("move", start, end, round(dist(start, end))) for start, end in moves]
    if aimed := _aimed(moment, view):
        start, end = (moment.places[key] for key in aimed)
        found.append(Arrow("aim", start, end, gap(moment, start, end)))
    return found


def _scaled(point: Point) -> tuple[int, int]:
    return round(point[0] * SCALE), round(point[1] * SCALE)


def _line(arrow: Arrow, clear: float) -> dict[str, Any]:
    """It stops `clear` inches short of the middle of a base."""
    (x1, y1), (x2, y2), length = arrow.start, arrow.end, dist(arrow.start, arrow.end)

    def along(share: float) -> tuple[int, int]:
        return _scaled((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))

    return {
        "kind": arrow.kind,
        "start": along(clear / length if arrow.kind == "aim" else 0),
        "end": along(1 - clear / length),
        "middle": along(0.5 if arrow.kind == "aim" else 0.5 - clear / length / 2),
        "label": inches(arrow.inches),
    }


def _token(moment: Moment, unit: UnitView) -> dict[str, Any]:
    enemy, values = unit.who.side == Side.ENEMY, unit.values
    full, left = (values.wounds.value, values.wounds_left) if values and unit.alive else (0, 0)
    return {
        "who": unit.who,
        "at": _scaled(moment.places[unit.who.key]),
        "emblem": shapes(emblem_key(unit.who), hostile=enemy),
        "name": name(unit.who),
        "alive": unit.alive,
        "shocked": bool(unit.shock),
        "covered": any(tag.rule == HALF_HIDDEN for tag in unit.conditions),
        "cells": [(round((cell - full / 2) * 6), cell < left) for cell in range(full)],
    }


def drawing(moment: Moment, view: BattleView) -> dict[str, Any]:
    board, hero = moment.script.board, moment.places[moment.script.hero]
    enemies = (unit.who for unit in view.units.values() if unit.who.side == Side.ENEMY and unit.alive)
    away = _("%(name)s is %(inches)s away.")
    said = (
        away % {"name": name(who), "inches": inches(gap(moment, hero, moment.places[who.key]))}
        for who in enemies
    )
    return {
        "size": _scaled((board.width, board.depth)),
        "scale": SCALE,
        "barricade": _scaled(board.barricade),
        "crate": _scaled(board.crate),
        "opened": any(marker.taken_by for marker in view.markers),
        "tokens": [_token(moment, unit) for unit in view.units.values()],
        "lines": [_line(arrow, board.base * 0.7) for arrow in arrows(moment, view) if arrow.inches > 1],
        "in_words": " ".join(said),
    }
