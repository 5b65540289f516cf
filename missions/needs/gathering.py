"""What is needed, before a battle or during one. The players' needs are built from what is public alone."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.data.base import Side
from engine.data.setup import HouseRules, MarkerKind, Setup
from engine.data.sheet import Sheet
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.contest import Primary
from engine.modules.open_missions.primaries import PRIMARY
from engine.views.battle import BattleView
from engine.views.units import UnitView
from missions.boards import data
from missions.boards.data import Board, Draft, board_of
from missions.boards.drawing import visible
from missions.boards.services import marked
from missions.boards.words import Entry, entries
from missions.models import Mission
from missions.needs.miniatures import Miniatures, Part, enemies_of, squad_of
from missions.services import size_for, table_for
from rulebook.log_lines import emblem_key

# For a mission with no board, whose briefing calls this a suggestion.
_SUGGESTED = Draft(
    data.SMALLEST_SIDE,
    data.SMALLEST_SIDE,
    (
        data.Ammunition(x=0, y=0),
        *[data.Barricade(x=0, y=0)] * 4,
        *[data.Building(x=0, y=0, width=4, depth=4)] * 2,
        data.Rubble(x=0, y=0),
    ),
)
# Two bases have this many objectives, and a crusade up to this many.
_FOUGHT_OVER = 5


class Needs(Struct, frozen=True):
    """`board` is the table's width and depth. With none, the terrain and ammunition are a suggestion."""

    units: list[Miniatures]
    markers: list[Entry] = []
    terrain: list[Entry] = []
    board: tuple[float, float] | None = None
    modules: tuple[str, ...] = ()
    skirmish: bool = False


def _on(board: Draft | None, *, secrets: bool, relic: bool = False) -> tuple[list[Entry], list[Entry]]:
    """The markers of which a battle keeps no count, and the terrain."""
    shown = visible(board, secrets=secrets).pieces if board else entries(_SUGGESTED)
    pieces = [entry.in_the_open() for entry in shown]
    markers = [entry for entry in pieces if isinstance(entry.piece, data.Ammunition | data.Relic)]
    if relic and not any(isinstance(entry.piece, data.Relic) for entry in markers):
        markers.append(Entry(0, data.Relic(x=0, y=0), 1))
    return markers, [entry for entry in pieces if isinstance(entry.piece, data.Block | data.Crater)]


def _marker(kind: MarkerKind, number: int, label: str) -> Entry:
    piece = data.Objective if kind == MarkerKind.OBJECTIVE else data.Crate
    return Entry(0, piece(x=0, y=0, label=label), number)


def _counted(setup: Setup, kind: MarkerKind, known: int, least: int = 0) -> Iterable[Entry]:
    labels = dict(setup.labels)
    for number in range(1, max(known, least) + 1):
        yield _marker(kind, number, labels.get(f"{kind}{number}", "") if number <= known else "")


def needs_of(setup: Setup, board: Board | None, *, secrets: bool, size: int = 0) -> Needs:
    """`size` is the number of characters, if the set-up has no party."""
    setup, modules = marked(setup, board), setup.house_rules.modules
    primary = PRIMARY.read(setup.traits) if OPEN_MISSIONS in modules else Primary.OWN
    # A skirmish's map has all its primary's markers. A mission's are added when its battle starts.
    least = 0 if setup.skirmish or primary in (Primary.OWN, Primary.RELIC) else _FOUGHT_OVER
    relic = primary not in (Primary.OWN, Primary.CRUSADE, Primary.BASES)
    others, terrain = _on(board, secrets=secrets, relic=relic)
    objectives = setup.objectives - (0 if secrets else setup.secret_objectives)
    crates = setup.crates - (0 if secrets else setup.secret_crates)
    return Needs(
        units=[*squad_of(setup, size), *enemies_of(setup, secrets=secrets)],
        markers=[
            *_counted(setup, MarkerKind.OBJECTIVE, objectives, least),
            *_counted(setup, MarkerKind.CRATE, crates),
            *others,
        ],
        terrain=terrain,
        board=(board.width, board.depth) if board else None,
        modules=modules,
        skirmish=setup.skirmish,
    )


def needs_of_mission(
    mission: Mission, party: tuple[Sheet, ...] = (), house_rules: HouseRules | None = None, *, secrets: bool
) -> Needs:
    """The enemies are counted for `party` or, with none, as they were written."""
    size = size_for(mission, party)
    table = table_for(mission, size, house_rules or HouseRules())
    deck = mission.deck.to_engine() if secrets and mission.deck else ()
    return needs_of(replace(table, party=party, deck=deck), board_of(mission), secrets=secrets, size=size)


def _seen(unit: UnitView) -> Miniatures:
    who = unit.who
    part = Part.ENEMY if who.side == Side.ENEMY else Part.CHARACTER if unit.character else Part.ALLY
    return Miniatures(part, who.name, emblem_key(who), unit.full_models, who.number)


def needs_in_battle(view: BattleView, board: Draft | None) -> Needs:
    """All that players have come to know of, even from a master's view."""
    contest = view.modules.get(OPEN_MISSIONS)
    others, terrain = _on(board, secrets=False, relic=bool(contest and contest.primary == Primary.RELIC))
    markers = (marker.who for marker in view.markers)
    return Needs(
        units=[_seen(unit) for unit in view.units.values() if not unit.who.lurks],
        markers=[*(_marker(who.marker, who.number, who.name) for who in markers if who.marker), *others],
        terrain=terrain,
        board=(board.width, board.depth) if board else None,
        modules=view.house_rules.modules,
        skirmish=view.outcome is not None,
    )
