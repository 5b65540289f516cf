import os
import subprocess
import sys
import weakref

import msgspec
import pytest
from django.utils import translation
from msgspec.structs import replace

from battles.simulation import laid_out, play, play_many, unsimulated
from battles.simulation.records import Omitted, Unsimulated
from battles.simulation.survey import survey_of
from benchmarks.balance import scenarios
from engine.data.cards import Card
from engine.data.dice import ONE
from engine.data.effects import Harm
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.setup import HouseRules
from missions.boards.data import MOST_PIECES, Board, Building, Crate, Objective, Rubble, Zone, decode, encode
from missions.starter import create_missions
from stratagems.starter import create_deck
from tests.battles.simulation.chance import any_scenario
from tests.battles.simulation.scenes import events_of, primary, scenario, setup
from tests.engine.table import blade, enemy, gun, pg

DUEL = scenario(primary(GoalKind.KILL), party=[pg("ada"), pg("bo", "medic")], foe=enemy(wounds=3), count=2)

IN_A_NEW_PROCESS = """
import sys, msgspec
from battles.simulation import play_many
from battles.simulation.records import Scenario
assert "shapely" not in sys.modules
games = play_many(msgspec.json.decode(sys.stdin.read(), type=Scenario), 5, range(2, 4), record=True)
assert "django" not in sys.modules
sys.stdout.buffer.write(msgspec.json.encode(games))
"""


@pytest.mark.slow
def test_games_are_the_same_however_they_are_split_and_whoever_plays_them():
    whole = play_many(DUEL, 5, range(4), record=True)

    elsewhere = subprocess.run(
        [sys.executable, "-c", IN_A_NEW_PROCESS],
        input=msgspec.json.encode(DUEL),
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONHASHSEED": "123"},
    )

    assert elsewhere.stdout == msgspec.json.encode(whole[2:])
    assert play_many(DUEL, 5, range(1, 2), record=True) == whole[1:2]
    assert play(DUEL, 5) == replace(whole[0], frames=())
    assert whole[0] != whole[1]
    assert whole[0] != play(DUEL, 6, record=True)


def test_stronger_enemies_lower_the_chance_to_win():
    def wins(power):
        foe = enemy(wounds=2 * power, weapons=[gun(attacks=power, damage=2), blade()])
        hero = pg(weapons=[gun(attacks=3, damage=2), blade()])
        return sum(
            game.won
            for game in play_many(scenario(primary(GoalKind.KILL), party=[hero], foe=foe), 1, range(16))
        )

    assert wins(1) > wins(3) > wins(6)


def test_the_frames_follow_the_game_to_its_end():
    game = play(DUEL, 1, record=True)
    first, last = game.frames[0], game.frames[-1]

    assert (first.round, first.acting) == (1, "")
    assert all(unit.in_play and unit.wounds == unit.full_wounds for unit in first.units)
    assert (last.round, last.events[-1].kind) == (game.rounds, Kind.BATTLE_ENDED)
    assert [unit.key for unit in last.units if not unit.wounds] == [
        key
        for key in ("ada", "bo", "e1", "e2")
        if (Kind.DIED, key) in [(e.kind, e.unit) for e in events_of(game)]
    ]


def test_a_stalemate_is_called_early():
    board = Board(30, 12, (Building(x=15, y=6, width=1, depth=40, height=20), Objective(x=28, y=6)))

    harmless = {"party": [pg(weapons=[blade()])], "foe": enemy(weapons=[blade()])}

    game = play(scenario(primary(GoalKind.ACTIVATE), board=board, objectives=1, **harmless), 1)

    assert not game.won
    assert game.rounds < 12


def test_what_only_a_master_can_do_is_named():
    deck = (Card("Fog"), Card("Fog"), Card("Blast", effects=(Harm(ONE),)))
    played = scenario(primary(GoalKind.MASTER), deck=deck)

    assert unsimulated(played) == [
        Unsimulated(Omitted.GOAL, "Primary", True),
        Unsimulated(Omitted.CARD, "Fog"),
    ]
    assert not play(played, 1).won


def test_what_a_board_lacks_is_made_up_and_said_to_be():
    wanted = setup(objectives=2, crates=1)
    crowded = Board(20, 20, (Objective(x=1, y=1), *[Rubble(x=9, y=9)] * (MOST_PIECES - 1)))

    for given in (None, crowded):
        made, improvised = laid_out(wanted, given)
        assert improvised
        assert [made.board.count(kind) for kind in (Zone, Objective, Crate)] == [2, 2, 1]
        assert laid_out(wanted, decode(encode(made.board))) == (made, False)


@pytest.mark.parametrize("number", range(8))
def test_every_starter_mission_is_played_on_its_own_board(db, number):
    with translation.override("it"):
        [played] = scenarios(create_missions(None)[number], HouseRules(), (6, 3)[number % 2], 1)

    game = play(played, 1, record=True)

    assert not laid_out(played.setup, played.board).improvised
    assert Kind.DAMAGED in [event.kind for event in events_of(game)]


@pytest.mark.slow
def test_any_scenario_ends_with_everybody_on_the_board(db):
    deck = create_deck(None).to_engine()
    for seed in range(20):
        played = any_scenario(seed, deck)
        last = play(played, seed, record=True).frames[-1]

        assert last.events[-1].kind == Kind.BATTLE_ENDED
        assert played.board.holds(tuple((unit.x, unit.y) for unit in last.units))


def test_what_is_remembered_of_a_board_is_freed_when_another_is_played():
    terrain = weakref.ref(survey_of(DUEL).terrain)
    play(DUEL, 1)
    assert terrain() is survey_of(DUEL).terrain
    play(replace(DUEL, board=Board(40, 40)), 1)
    assert terrain() is None


def test_a_game_lasts_the_rounds_that_were_played():
    game = play(
        scenario(primary(GoalKind.SURVIVE, rounds=2), party=[pg(wounds=99)], foe=enemy(wounds=99)),
        1,
        record=True,
    )
    assert (game.won, game.rounds, max(frame.round for frame in game.frames)) == (True, 2, 2)
