"""Boards and scenarios for the tests."""

from battles.simulation import laid_out
from battles.simulation.loop import Match
from battles.simulation.paths import Paths
from battles.simulation.records import Scenario
from battles.simulation.table import Table
from battles.simulation.terrain import Terrain
from engine.data.attached import Attached
from engine.data.effects import Forbid
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import HouseRules, Setup, Wave
from engine.data.stats import Activity
from missions.boards.data import Barricade, Board, Building, Crater, Rubble
from tests.engine.table import enemy, pg

_SCENERY = {
    "#": lambda **at: Building(width=1, depth=1, height=5, **at),
    "=": lambda **at: Building(width=1, depth=1, height=2, **at),
    "|": lambda **at: Barricade(width=0.5, depth=1, **at),
    ":": lambda **at: Rubble(width=1, depth=1, **at),
    "O": lambda **at: Crater(diameter=1.5, **at),
}


class Picture:
    """Each character is a square inch: # is 5" high, = is 2", | a barricade, : rubble and O a crater.

    A small letter names its spot. A capital other than O names a spot on a roof 5" up.
    """

    def __init__(self, text):
        cells = {
            (x, y): sign
            for y, row in enumerate(text.split(), 1)
            for x, sign in enumerate(row, 1)
            if sign != "."
        }
        signs = {at: "#" if sign.isupper() and sign != "O" else sign for at, sign in cells.items()}
        pieces = [_SCENERY[sign](x=x, y=y) for (x, y), sign in signs.items() if sign in _SCENERY]
        self.board = Board(26, 12, tuple(pieces))
        self.paths = Paths(Terrain(self.board))
        self.terrain = self.paths.terrain
        self.spots = {sign: self.terrain.nearest(*at) for at, sign in cells.items()}

    def __getitem__(self, sign):
        return self.spots[sign]

    def sees(self, one, other):
        return self.terrain.seen_from(self[one])[self[other]]

    def hides(self, target, shooter):
        return self.terrain.hidden_from(self[shooter])[self[target]]

    def table(self, setup, **signs):
        table = Table(Scenario(setup, self.board), "0")
        table.at.update({key: self[sign] for key, sign in signs.items()})
        return table


def primary(kind, **task):
    return Goal("primary", "Primary", 3, primary=True, task=Task(kind, **task))


def setup(*goals, party=None, foe=None, count=1, rules=None, **more):
    foe = foe or enemy()
    return Setup(
        tuple(party or (pg(),)),
        profiles=(foe,),
        waves=(Wave(foe.key, count),),
        goals=goals,
        house_rules=rules or HouseRules(),
        **more,
    )


def scenario(*goals, board=None, **more):
    return laid_out(setup(*goals, **more), board).scenario


def events_of(game):
    return [event for frame in game.frames for event in frame.events]


ROOTED = (Attached("effects", effects=(Forbid(Activity.MOVE), Forbid(Activity.CHARGE))),)
KILL = primary(GoalKind.KILL)


def match_on(board, modules, party, foes, places, *, rounds=1, seed="0", face=None, **more):
    """A game that is yet to be played. `places` has units' x and y, and every die shows `face` if given."""
    rules = HouseRules(modules=tuple(modules.split()), round_limit=rounds)
    setup = Setup(tuple(party), tuple(foes), tuple(Wave(foe.key) for foe in foes), house_rules=rules, **more)
    match = Match(Scenario(setup, board), seed)
    match.table.at.update({key: match.table.terrain.nearest(*at) for key, at in places.items()})
    if face:
        match.table.driver.die = lambda sides: min(face, sides)
    return match


def played_on(*arguments, **more):
    match = match_on(*arguments, **more)
    match.play()
    return match.table


def one_round(modules, position, party, foes, **more):
    """PGs stand at a and b, and enemies at x and y."""
    picture = Picture(position)
    signs = [*zip([one.key for one in party], "ab", strict=False), *zip(["e1", "e2"], "xy", strict=False)]
    places = {key: picture.terrain.places[picture[sign]] for key, sign in signs if sign in picture.spots}
    return played_on(picture.board, modules, party, foes, places, **more), picture


def told(table, kind, **fields):
    events = (event for event in table.driver.events if event.kind == kind)
    return [event for event in events if all(getattr(event, name) == fields[name] for name in fields)]


def noted(table, rule, **fields):
    return told(table, Kind.NOTED, rule=rule, **fields)


def place_of(table, key):
    return table.terrain.places[table.at[key]]


def walked(table, picture, key, sign):
    return table.paths.walks(picture[sign])[table.at[key]]
