"""A battle does not know whether a person or a board told it the facts."""

from itertools import cycle

import msgspec
import pytest

from battles.simulation.loop import Match
from battles.simulation.records import Scenario
from engine.data.attached import Attached
from engine.data.commands import MASTER, Command, Faces, ServerFaces
from engine.data.effects import Forbid
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.setup import HouseRules, Setup, Wave
from engine.data.stats import Activity
from engine.driver import Driver
from tests.battles.simulation.scenes import Picture, primary, scenario
from tests.engine.table import blade, enemy, gun, pg

ROOTED = ("shamed", Attached("effects", effects=(Forbid(Activity.MOVE), Forbid(Activity.CHARGE))))
SETUP = Setup(
    (
        pg("ada", weapons=[gun("rapid fire 2", range=20)], rules=ROOTED),
        pg("bo", weapons=[blade()], rules=ROOTED),
    ),
    profiles=(enemy("archer", weapons=[gun(range=10)]), enemy("brute", weapons=[blade()], wounds=20)),
    waves=(Wave("archer"), Wave("brute")),
    house_rules=HouseRules(round_limit=1),
)
POSITION = """
    A.......|x.............
    .......................
    .......................
    .......................
    .......................
    .......................
    ............b.........y
    .......................
"""
# What the people at that table tap, having measured for themselves.
TAPS = """[
    {"do": "roll"},
    {"do": "mark", "unit": "ada", "rule": "elevated", "on": true},
    {"do": "mark", "unit": "e1", "rule": "half_hidden", "on": true},
    {"do": "attack", "unit": "ada", "weapon": "gun", "target": "e1", "facts": {"half_range": 1}},
    {"do": "roll"},
    {"do": "end_turn", "unit": "ada"},
    {"do": "end_turn", "unit": "bo"},
    {"do": "attack", "unit": "e1", "weapon": "gun", "target": "bo"},
    {"do": "roll"},
    {"do": "end_turn", "unit": "e1"},
    {"do": "move", "unit": "e2"},
    {"do": "charge", "unit": "e2", "target": "bo", "facts": {"gap": 2}},
    {"do": "roll"},
    {"do": "roll"},
    {"do": "end_turn", "unit": "e2"}
]"""


def dice():
    faces = cycle([6, 5, 4, 3, 2, 4, 5, 4, 6, 5, 3, 2, 4, 5, 1, 3, 4, 5, 2])
    return lambda _sides: next(faces)


def story(driver):
    return [event for event in driver.events if event.kind not in (Kind.MARKED, Kind.NEARED, Kind.MEASURED)]


@pytest.mark.rule("ATK-6", "ATK-7", "ATK-10", "TURN-3")
def test_facts_stated_by_people_and_measured_on_a_board_give_the_same_battle():
    picture = Picture(POSITION)
    match = Match(Scenario(SETUP, picture.board), "0")
    match.table.at.update(ada=picture["A"], bo=picture["b"], e1=picture["x"], e2=picture["y"])
    measured = match.table.driver
    measured.die = dice()
    match.play()

    stated = Driver.start(SETUP, dice()).send(MASTER, msgspec.json.decode(TAPS, type=list[Command]))

    assert story(measured) == story(stated)
    assert [u.models for u in measured.battle.units.values()] == [
        u.models for u in stated.battle.units.values()
    ]
    assert measured.battle.engaged == stated.battle.engaged == (("e2", "bo"),)
    named = {modifier.rule for event in stated.events if event.need for modifier in event.need.modifiers}
    assert {"elevated", "half_hidden"} <= named


def test_a_whole_simulated_game_is_commands_that_people_could_have_sent():
    party = [pg("ada", "berserker", weapons=[blade(attacks=3)]), pg("bo", "medic"), pg("cy", "scout")]
    played = scenario(primary(GoalKind.ACTIVATE), party=party, count=3, objectives=2)
    match = Match(played, "3")
    match.play()
    inputs = match.table.driver.inputs
    by_hand = [Faces(one.faces, one.unit) if isinstance(one, ServerFaces) else one for one in inputs]

    sent = msgspec.json.decode(msgspec.json.encode(by_hand), type=list[Command])
    stated = Driver.start(played.setup, die=None).send(MASTER, sent).battle

    assert len(sent) > 100
    assert (stated.units, stated.goals) == (match.table.battle.units, match.table.battle.goals)
