"""Both sides' game points, what a unit can do about them, and the psionic cards on sale."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.modules import CONTESTED, Screen, Slot, fills, reserves
from battles.pages.buttons import Button, button, encode, marks
from engine.data.commands import Use
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.contest import Primary
from engine.modules.open_missions.points import IN_ENEMY_ZONE, Feat, Line
from engine.modules.open_missions.psionics import BUY_CARD
from engine.modules.open_missions.relic import DROP_RELIC, TAKE_RELIC
from engine.modules.open_missions.views import CardOnSale, PointsView
from engine.modules.reserves import RESERVES
from engine.views.battle import BattleView
from rulebook.log_lines import name
from rulebook.modules import phrase


class Board(NamedTuple):
    points: PointsView
    lines: list[tuple[str, Line]]
    layout: str
    wares: list[tuple[CardOnSale, str]]
    reserves: reserves.Groups | None


def _points(screen: Screen) -> PointsView:
    points: PointsView = screen.view.modules[OPEN_MISSIONS]
    return points


def _shows_reserves(screen: Screen) -> bool:
    return RESERVES not in screen.view.house_rules.modules


def _named(points: PointsView, line: Line) -> str:
    if line.feat != Feat.PRIMARY:
        return line.label or phrase(f"open_missions.{line.feat.value}")
    return _("Primary") if points.primary == Primary.OWN else phrase(f"open_primary.{points.primary.value}")


def _uses(screen: Screen, *rules: str) -> list[Use]:
    commands = (option.command for option in screen.options)
    return [use for use in commands if isinstance(use, Use) and use.rule in rules]


def _layout(view: BattleView, points: PointsView) -> str:
    if points.left_by:
        how = "put_down" if view.units[points.left_by.key].alive else "fallen"
        return phrase(f"open_missions.relic_{how}") % {"unit": name(points.left_by)}
    if points.primary == Primary.OWN or points.bearer:
        return ""
    return phrase(f"open_missions.{points.primary.value}") % {"amount": points.markers}


@fills(OPEN_MISSIONS, Slot.PANEL, "game_points.html")
def _board(screen: Screen) -> Board:
    points = _points(screen)
    affordable = {int(use.choice): encode(use) for use in _uses(screen, BUY_CARD)}
    wares = points.shop.wares if points.shop and not screen.view.ending else ()
    return Board(
        points,
        [(_named(points, line), line) for line in points.lines],
        _layout(screen.view, points),
        [(ware, affordable.get(ware.index, "")) for ware in wares],
        reserves.waiting(screen, points.reserves) if _shows_reserves(screen) else None,
    )


@fills(OPEN_MISSIONS, Slot.SCORE, "game_score.html")
def _score(screen: Screen) -> tuple[int, int] | None:
    """A skirmish's goals are headed by the score already."""
    return None if screen.view.outcome else _points(screen).totals


@fills(OPEN_MISSIONS, Slot.ANSWERS, "deployment.html")
def _deployment(screen: Screen) -> reserves.Groups | None:
    return reserves.placing(screen, _points(screen).reserves) if _shows_reserves(screen) else None


CONTESTED[OPEN_MISSIONS] = lambda view: range(1, view.modules[OPEN_MISSIONS].markers + 1)


@fills(OPEN_MISSIONS, Slot.TURN, "ground.html")
def _ground(screen: Screen) -> list[Button] | None:
    view = screen.view
    if view.turn is None or view.prompt:
        return None
    uses = _uses(screen, TAKE_RELIC, DROP_RELIC)
    relic = [button(view, option, "small") for option in screen.options if option.command in uses]
    return [*relic, *marks(view, view.turn.unit, IN_ENEMY_ZONE)]
