"""One recorded game, a step at a time: the board with its units, and what happened in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from battles.log import Line
from battles.simulation.records import Figure, Frame, Game, MarkerState, Scenario
from common.emblems import shapes
from engine.data.base import Side
from engine.data.events import Event, Kind
from engine.data.setup import MarkerKind, Setup
from engine.data.sheet import BARE_HANDS
from engine.views.events import EventView
from engine.views.units import Who
from missions.boards.data import Board, Enemy, Objective
from missions.boards.drawing import MARGIN, WIDTH, draw_canvas
from missions.boards.svg import INK, PAPER, tag, text
from rulebook import log_lines
from rulebook.log_lines import emblem_key

SQUAD, FOE, HEALTH = "#1d4c86", "#a3271b", "#2e9e57"
RADIUS = 13


class Token(NamedTuple):
    """A unit as the map draws it."""

    figure: Figure
    who: Who


class Step(NamedTuple):
    number: int
    round: int
    acting: str
    board: SafeString
    tokens: list[Token]
    lines: list[Line]


def _who(frame: Frame, key: str) -> Who:
    for unit in frame.units:
        if unit.key == key:
            return Who(key, unit.name, unit.number, Side.ENEMY if unit.enemy else Side.SQUAD)
    marker = next((marker for marker in frame.markers if marker.key == key), None)
    return Who(key, number=marker.number, marker=marker.kind) if marker else Who(key)


def _weapon(setup: Setup, frame: Frame, event: Event) -> str | None:
    key = event.target if event.kind == Kind.CARD_PLAYED else event.unit
    own = [sheet for sheet in (*setup.party, *setup.allies) if sheet.key == key]
    sheets = own or [sheet for sheet in setup.profiles if sheet.name == _who(frame, key).name]
    weapons = (BARE_HANDS, *(weapon for sheet in sheets for weapon in sheet.weapons))
    return next((weapon.name for weapon in weapons if weapon.key == event.weapon), None)


def _line(setup: Setup, frame: Frame, event: Event) -> Line:
    """As a master reads it, so nothing is hidden."""
    fields: dict[str, Any] = {name: getattr(event, name) for name in EventView.__struct_fields__}
    fields |= {
        "unit": _who(frame, event.unit) if event.unit else None,
        "target": _who(frame, event.target) if event.target else None,
        "units": tuple(_who(frame, key) for key in event.units),
        "weapon": _weapon(setup, frame, event),
    }
    view = EventView(**fields)
    return Line(view)


def _tokens(frame: Frame) -> Iterator[Token]:
    return (Token(unit, _who(frame, unit.key)) for unit in frame.units)


def _token(token: Token, scale: float, *, acting: bool) -> SafeString:
    """Its emblem, an enemy's number, and a bar for the wounds left."""
    unit, side = token.figure, 2 * RADIUS
    body = tag("g", shapes(emblem_key(token.who), hostile=unit.enemy), transform="translate(-12 -15)")
    number = text(str(unit.number), RADIUS + 6, -RADIUS + 4, 17, font_weight="bold") if unit.enemy else ""
    left = side * min(1, unit.wounds / max(1, unit.full_wounds))
    return tag(
        "g",
        tag("circle", r=RADIUS + 9, fill="none", stroke=INK, stroke_width=3) if acting else "",
        body,
        number,
        tag("rect", x=-RADIUS, y=RADIUS + 1, width=side, height=4, fill=PAPER, stroke=HEALTH),
        tag("rect", x=-RADIUS, y=RADIUS + 1, width=left, height=4, fill=HEALTH),
        transform=f"translate({unit.x * scale:.1f} {unit.y * scale:.1f})",
    )


def _paths(frame: Frame, before: Frame, scale: float) -> Iterator[SafeString]:
    """Where each unit came from, dashed, and whom it attacked."""

    def join(start: Figure, end: Figure, **look: str | float) -> SafeString:
        path = f"M{start.x * scale:.1f} {start.y * scale:.1f}L{end.x * scale:.1f} {end.y * scale:.1f}"
        return tag("path", d=path, stroke_width=2.5, **look)

    now = {unit.key: unit for unit in frame.units}
    for was in before.units:
        if was.in_play and was.key in now and (was.x, was.y) != (now[was.key].x, now[was.key].y):
            yield join(was, now[was.key], stroke=INK, stroke_dasharray="6 5")
    for event in frame.events:
        if event.kind == Kind.ATTACK_DECLARED and event.unit in now and event.target in now:
            yield join(now[event.unit], now[event.target], stroke=FOE if now[event.unit].enemy else SQUAD)


def _tick(marker: MarkerState, scale: float) -> SafeString:
    x, y = marker.x * scale + 13, marker.y * scale - 13
    return tag("g", tag("circle", cx=x, cy=y, r=9, fill=INK), text("✓", x, y, 13, fill=PAPER))


def _added_objectives(board: Board, frame: Frame) -> Iterator[Objective]:
    """Those that a module has put on the table, beyond the board's own."""
    for marker in frame.markers:
        if marker.kind == MarkerKind.OBJECTIVE and marker.number > board.count(Objective):
            yield Objective(x=min(marker.x, board.width), y=min(marker.y, board.depth))


def _board(board: Board, frame: Frame, before: Frame, tokens: list[Token]) -> SafeString:
    scale = (WIDTH - 2 * MARGIN) / max(board.width, board.depth)
    pieces = (one for one in board.pieces if not isinstance(one, Enemy))
    ground = Board(board.width, board.depth, (*pieces, *_added_objectives(board, frame)))
    standing = sorted(
        (token for token in tokens if token.figure.in_play), key=lambda one: one.figure.key == frame.acting
    )
    units = tag(
        "g",
        *_paths(frame, before, scale),
        *(_token(token, scale, acting=token.figure.key == frame.acting) for token in standing),
        *(_tick(marker, scale) for marker in frame.markers if marker.taken_by),
        transform=f"translate({(WIDTH - board.width * scale) / 2:.1f} {MARGIN})",
    )
    return tag(
        "svg",
        tag("g", draw_canvas(ground), aria_hidden="true"),
        units,
        viewBox=f"0 0 {WIDTH} {board.depth * scale + 2 * MARGIN:.0f}",
        role="img",
        aria_label=_("The board after this step. The list of units says where each stands."),
    )


def step(scenario: Scenario, game: Game, number: int) -> Step:
    """The board and the log lines of one step, counting from 1."""
    frame, before = game.frames[number - 1], game.frames[max(0, number - 2)]
    tokens = list(_tokens(frame))
    return Step(
        number,
        frame.round,
        log_lines.name(_who(frame, frame.acting)) if frame.acting else "",
        _board(scenario.board, frame, before, tokens),
        tokens,
        [_line(scenario.setup, frame, event) for event in frame.events],
    )


def rounds(game: Game) -> dict[int, int]:
    """The first step of each round."""
    found: dict[int, int] = {}
    for number, frame in enumerate(game.frames, 1):
        found.setdefault(frame.round, number)
    return found
