"""Missions on points, which both sides' bots play for."""

import pytest

from battles.simulation import unsimulated
from engine.data.base import Side
from engine.data.cards import Card, CardKind
from engine.data.dice import ONE
from engine.data.effects import Harm
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Scope
from engine.data.setup import HouseRules
from engine.modules.open_missions.points import Feat, lines, totals
from engine.modules.open_missions.primaries import objective_points
from engine.modules.open_missions.relic import bearer
from missions.boards.data import Board, Objective, Relic, Zone
from tests.battles.simulation.scenes import (
    KILL,
    ROOTED,
    match_on,
    noted,
    place_of,
    played_on,
    primary,
    scenario,
    told,
)
from tests.engine.table import blade, enemy, gun, pg

MODULE = "open_missions"
ZONES = (
    Zone(side="party", points=((0, 0), (4, 0), (4, 20), (0, 20))),
    Zone(side="enemy", points=((36, 0), (40, 0), (40, 20), (36, 20))),
)
FIELD = Board(40, 20, ZONES)
POST = {"weapons": [blade()], "rules": ROOTED, "wounds": 30}
WALKER = {"weapons": [blade()], "wounds": 30}
ENDS = {"ada": (2, 10), "e1": (38, 10)}


def playing_for(what):
    return {"goals": (KILL,), "traits": (("open_primary", what),)}


def scored(table, feat):
    return next((line.squad, line.enemy) for line in lines(table.battle) if line.feat == feat)


@pytest.mark.rule("SCORE-4")
@pytest.mark.parametrize(("taker", "home"), [("ada", 2), ("e1", 38)])
@pytest.mark.parametrize("relic", [(), (Relic(x=20, y=2),)])
def test_either_side_fetches_the_relic_and_carries_it_home(taker, home, relic):
    ours, theirs = (WALKER, POST) if taker == "ada" else (POST, WALKER)
    match = match_on(
        Board(40, 20, (*ZONES, *relic)),
        MODULE,
        [pg(**ours)],
        [enemy(**theirs)],
        ENDS,
        rounds=12,
        **playing_for("relic"),
    )

    game, table = match.play(), match.table

    assert table.terrain.places[table.survey.relic] == (20, 2 if relic else 10)
    assert bearer(table.battle).key == taker
    assert place_of(table, taker)[0] == pytest.approx(home, abs=2)
    assert game.won == (taker == "ada")


@pytest.mark.rule("SCORE-4")
def test_the_relics_bearer_drops_it_for_the_other_side_to_take():
    party = [pg(weapons=[gun(range=40)])]
    foes = [enemy("decoy", **POST), enemy(weapons=[blade()], wounds=3, save=7, toughness=1)]
    places = {"ada": (2, 10), "e1": (2, 2), "e2": (21, 10)}

    table = played_on(FIELD, MODULE, party, foes, places, rounds=12, face=5, **playing_for("relic"))

    assert [event.unit for event in told(table, Kind.USED, rule="take_relic")] == ["e2", "ada"]


@pytest.mark.rule("SCORE-4")
def test_the_relics_bearer_is_shot_before_a_nearer_foe():
    foes = [enemy("decoy", **POST), enemy(**POST)]
    places = {"ada": (2, 10), "e1": (19, 2), "e2": (21, 10)}

    table = played_on(
        FIELD, MODULE, [pg(rules=ROOTED)], foes, places, rounds=2, face=1, **playing_for("relic")
    )

    assert bearer(table.battle).key == "e2"
    assert told(table, Kind.ATTACK_DECLARED)[-1].target == "e2"


@pytest.mark.rule("SCORE-2")
def test_in_a_crusade_the_party_holds_a_majority_and_enemies_take_the_rest():
    board = Board(40, 20, (*ZONES, *(Objective(x=x, y=y) for x, y in ((32, 10), (10, 3), (10, 17)))))
    party = [pg(**WALKER), pg("bo", **WALKER)]
    match = match_on(
        board,
        MODULE,
        party,
        [enemy(**WALKER)],
        ENDS,
        rounds=9,
        face=1,
        objectives=3,
        **playing_for("crusade"),
    )

    game = match.play()

    assert (objective_points(match.table.battle), game.won) == ((6, 3), True)
    assert game.rounds < 9


@pytest.mark.rule("SCORE-2")
def test_a_character_charges_the_enemy_that_stands_on_its_objective():
    board = Board(40, 20, (*ZONES, *(Objective(x=x, y=10) for x in (10, 30, 34))))
    places = {"ada": (2, 10), "e1": (10, 10)}

    table = played_on(
        board, MODULE, [pg(**WALKER)], [enemy(**POST)], places, face=1, objectives=3, **playing_for("crusade")
    )

    assert told(table, Kind.CHARGE_DECLARED, unit="ada")


@pytest.mark.rule("SCORE-3")
def test_missing_bases_are_in_the_zones_and_the_ground_between_scores_to_the_last_round():
    party = [pg(key, **WALKER) for key in ("ada", "bo", "cy")]

    table = played_on(FIELD, MODULE, party, [enemy(**POST)], ENDS, rounds=12, **playing_for("bases"))

    ours, theirs, *between = (table.terrain.places[table.spot_of(one.key)][0] for one in table.battle.markers)
    assert (ours, theirs, len(between)) == (2, 38, 3)
    assert all(8 <= x <= 32 for x in between)
    assert (noted(table, "open_missions.banked")[-1].amount, table.battle.round) == (2, 12)


@pytest.mark.rule("SCORE-1")
def test_doing_the_primary_is_no_win_if_the_enemy_has_more_points():
    board = Board(40, 20, (*ZONES, Objective(x=3, y=10)))
    hopeless = (Goal(key, key, 1, task=Task(GoalKind.KILL, deadline=1)) for key in ("one", "two"))
    more = {"goals": (primary(GoalKind.ACTIVATE), *hopeless), "objectives": 1}
    plain, on_points = (
        match_on(board, on, [pg(**POST)], [enemy(**POST)], ENDS, **more) for on in ("", MODULE)
    )

    assert (plain.play().won, on_points.play().won) == (True, False)
    assert totals(on_points.table.battle) == (3, 4)


@pytest.mark.rule("SCORE-5")
def test_a_spare_character_ends_in_the_enemy_zone():
    party = [pg(**WALKER), pg("bo", **WALKER)]
    places = {"ada": (20, 10), "bo": (25, 10), "e1": (1, 1)}

    table = played_on(FIELD, MODULE, party, [enemy(**POST)], places, rounds=4, **playing_for("relic"))

    assert scored(table, Feat.ZONE) == (1, 0)


@pytest.mark.rule("SCORE-5")
def test_an_enemy_that_ends_in_the_partys_zone_scores():
    table = played_on(FIELD, MODULE, [pg(**POST)], [enemy(**WALKER)], ENDS | {"e1": (9, 10)}, goals=(KILL,))

    assert scored(table, Feat.ZONE) == (0, 1)


@pytest.mark.rule("SCORE-5")
def test_the_enemys_leader_is_shot_before_its_like():
    foes = [enemy(**POST), enemy("chief", traits={"army_leader": 1}, **POST)]
    places = {"ada": (2, 10), "e1": (14, 10), "e2": (16, 14)}
    goals = (primary(GoalKind.SURVIVE, rounds=1),)

    tables = [played_on(FIELD, on, [pg(rules=ROOTED)], foes, places, goals=goals) for on in ("", MODULE)]

    assert [told(table, Kind.ATTACK_DECLARED)[0].target for table in tables] == ["e1", "e2"]


@pytest.mark.rule("SCORE-6")
def test_the_master_buys_psionic_cards_until_the_budget_is_spent():
    hex_ = Card("Hex", side=Side.SQUAD, scope=Scope.SIDE, effects=(Harm(ONE),), kind=CardKind.PSIONIC)
    more = {
        "goals": (primary(GoalKind.SURVIVE, rounds=6),),
        "deck": (hex_,),
        "traits": (("psionic_budget", 2),),
    }

    table = played_on(
        FIELD, MODULE, [pg(rules=ROOTED)], [enemy(**POST)], ENDS | {"e1": (12, 10)}, rounds=6, **more
    )

    assert len(noted(table, "open_missions.bought")) == len(told(table, Kind.CARD_PLAYED)) == 2


def test_a_primary_that_the_module_replaces_needs_no_master():
    def judged(what):
        rules = HouseRules(modules=(MODULE,))
        return unsimulated(scenario(primary(GoalKind.MASTER), rules=rules, traits=(("open_primary", what),)))

    assert (len(judged("own")), judged("rolled")) == (1, [])
