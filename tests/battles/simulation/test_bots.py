import pytest
from msgspec.structs import replace

from battles.simulation import play, play_many
from battles.simulation.manoeuvres import approach, best_spot
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.dice import Dice
from engine.data.effects import Change, Harm
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Duration, Scope
from engine.data.setup import HouseRules, Wave
from engine.data.stats import Stat
from missions.boards.data import Board, Building, Enemy, Objective
from tests.battles.simulation.scenes import events_of, match_on, primary, scenario
from tests.engine.table import blade, enemy, gun, pg
from tests.engine.test_abilities import BANNER, BOLT, DODGE, PSYCHIC

WEAKLING = enemy(wounds=2, save=6, ballistic_skill=6, melee_skill=6, strength=1)
PAIR = (pg("ada"), pg("bo"))


def events(played, games=4):
    return [event for game in play_many(played, 1, range(games), record=True) for event in events_of(game)]


@pytest.mark.parametrize(
    ("goal", "more", "sign"),
    [
        (primary(GoalKind.ACTIVATE), {"objectives": 3}, Kind.TOOK),
        (primary(GoalKind.OPEN), {"crates": 2}, Kind.TOOK),
        (primary(GoalKind.HOLD, count=2, rounds=3), {"objectives": 3}, Kind.HELD_GROUND),
        (primary(GoalKind.KILL), {}, Kind.DIED),
        (primary(GoalKind.CARRY, count=2, objective=1), {"objectives": 3}, Kind.DELIVERED),
        (primary(GoalKind.CARRY), {"objectives": 1}, Kind.DELIVERED),
        (primary(GoalKind.ESCORT), {"objectives": 1, "allies": (pg("nives"),)}, Kind.BROUGHT_TO_SAFETY),
        (primary(GoalKind.SURVIVE, rounds=4), {}, Kind.SCORED),
        (primary(GoalKind.LEAVE, objective=1), {"objectives": 1}, Kind.LEFT),
        (primary(GoalKind.LEAVE), {}, Kind.LEFT),
        (primary(GoalKind.LOSE_NOBODY), {}, Kind.SCORED),
    ],
    ids=lambda value: value.task.kind.value if isinstance(value, Goal) else "",
)
def test_the_bots_do_every_kind_of_goal(goal, more, sign):
    game = play(scenario(goal, party=PAIR, foe=WEAKLING, **more), 1, record=True)

    assert (game.won, game.points, game.done, game.dead) == (True, 3, ("primary",), ())
    assert sign in [event.kind for event in events_of(game)]
    assert game.rounds < 20


def test_they_play_on_for_a_secondary_and_leave_only_after_the_primary():
    way_out = Goal("out", "Out", 1, task=Task(GoalKind.LEAVE))
    game = play(scenario(primary(GoalKind.ACTIVATE), way_out, party=PAIR, foe=WEAKLING, objectives=2), 1)

    assert (game.done, game.points) == (("primary", "out"), 4)


@pytest.mark.rule("ACT-1")
def test_they_spend_an_action_to_climb_to_an_objective_on_a_roof():
    board = Board(24, 12, (Building(x=12, y=6, width=6, depth=6, height=8), Objective(x=12, y=6)))
    game = play(scenario(primary(GoalKind.ACTIVATE), board=board, foe=WEAKLING, objectives=1), 1, record=True)

    assert game.won
    assert game.frames[-1].units[0].height == 8
    assert (Kind.USED, "interact") in [(event.kind, event.rule) for event in events_of(game)]


def test_they_heal_reload_evade_charge_and_use_all_six_tactics():
    party = [
        pg("ada", "berserker", weapons=[blade(attacks=4)], wounds=12),
        pg("bo", "medic", weapons=[gun(attacks=5)], wounds=12),
        pg("cy", "scout", weapons=[gun(attacks=5)], wounds=12),
    ]
    archers = enemy("archers", weapons=[gun(attacks=3)], wounds=1, models=3)
    played = scenario(primary(GoalKind.KILL), party=party, foe=archers, count=2)
    dog = enemy("dog", weapons=[blade(attacks=3)], move=9)
    mixed = replace(played.setup, profiles=(archers, dog), waves=(*played.setup.waves, Wave("dog", 3)))

    theirs = [event for event in events(replace(played, setup=mixed)) if event.unit in ("ada", "bo", "cy")]

    assert {Kind.HEALED, Kind.RELOADED, Kind.EVADED, Kind.CHARGED} <= {event.kind for event in theirs}
    tactics = {"reroll", "counterattack", "smoke", "grenade", "go_to_ground", "covering_fire"}
    assert tactics <= {event.rule for event in theirs if event.kind == Kind.USED}


@pytest.mark.rule("ACT-4")
def test_a_second_reload_is_fetched_from_the_ammunition():
    wall = enemy(wounds=99, move=1, weapons=[gun(range=1)], ballistic_skill=6, melee_skill=6, strength=1)
    played = scenario(primary(GoalKind.KILL), party=[pg(weapons=[gun(range=36, damage=3)])], foe=wall)

    frames = play(played, 1, record=True).frames
    reloads = [n for n, frame in enumerate(frames) if Kind.RELOADED in [event.kind for event in frame.events]]

    assert len(reloads) >= 2
    ada = frames[reloads[1] - 1].units[0]
    assert (ada.x, ada.y) == pytest.approx((7, 11), abs=1)


@pytest.mark.rule("CAMP-5")
def test_the_deck_helps_enemies_and_harms_the_squad():
    lasting = {"scope": Scope.UNIT, "duration": Duration.TURN}
    deck = (
        Card("Boon", timing=Timing.ATTACK, effects=(Change(Stat.HIT, 1),), **lasting),
        Card("Bane", effects=(Change(Stat.SAVE, 1),), **lasting),
        Card("Blast", scope=Scope.AREA, radius=1, effects=(Harm(Dice(bonus=1)),)),
    )
    games = (scenario(primary(GoalKind.KILL), foe=enemy(weapons=[gun()]), deck=(card,)) for card in deck)
    seen = [event for one in games for event in events(one)]

    aimed = {(event.label, event.target) for event in seen if event.kind == Kind.CARD_PLAYED}
    assert aimed == {("Boon", "e1"), ("Bane", "ada"), ("Blast", "")}
    assert all("ada" in event.units for event in seen if event.kind == Kind.CARD_STRUCK)


def test_a_legend_plays_its_own_card_once():
    card = Card("Wrath", scope=Scope.UNIT, side=Side.ENEMY, effects=(Harm(Dice(bonus=2)),))
    legend = pg(rules=[Attached("legendary", uses=1, card=card)])

    seen = events(scenario(primary(GoalKind.KILL), party=[legend]), games=1)

    assert [(e.unit, e.target) for e in seen if e.kind == Kind.CARD_PLAYED] == [("ada", "e1")]


def test_enemies_start_at_the_piece_that_names_them_and_later_waves_in_their_zone():
    board = Board(30, 22, (Enemy(x=20, y=3, label="Sentries"), Enemy(x=20, y=19, label="Hounds")))
    played = scenario(primary(GoalKind.KILL), board=board, foe=enemy("hound"))
    waves = (Wave("hound"), Wave("hound", round=2))

    frames = play(replace(played, setup=replace(played.setup, waves=waves)), 1, record=True).frames

    ada, first = frames[0].units
    second = next(frame for frame in frames if len(frame.units) == 3)
    assert (ada.x <= 5, first.x, first.y) == (True, 20, 19)
    assert (second.round, second.acting, second.units[2].x >= 25) == (2, "", True)


@pytest.mark.rule("SKIRM-2")
def test_a_leader_and_followers_win_a_skirmish():
    followers = (pg("rifle", weapons=[gun(attacks=2)]), pg("axe", weapons=[blade(attacks=3)]))
    goals = [Goal(kind.value, "", 1, task=Task(kind)) for kind in (GoalKind.KILL, GoalKind.ACTIVATE)]
    more = {"followers": followers, "skirmish": True, "objectives": 1, "rules": HouseRules(master_cards=0)}

    game = play(scenario(*goals, foe=WEAKLING, count=4, **more), 1, record=True)

    assert (game.won, game.points) == (True, 2)
    assert {"rifle", "axe", "e1"} <= {e.unit for e in events_of(game) if e.kind == Kind.ATTACK_DECLARED}


def test_both_sides_use_their_abilities_and_auras_are_measured():
    party = (pg("ada", abilities=[PSYCHIC, DODGE]), pg("bo", abilities=[replace(BANNER, radius=30)]))
    told = events(scenario(primary(GoalKind.KILL), party=party, foe=enemy(wounds=12, abilities=[BOLT])))
    used = {(event.unit, event.label) for event in told if event.kind == Kind.CARD_PLAYED}

    assert used == {("ada", "Bolt"), ("ada", "Dodge"), ("e1", "Bolt")}
    needs = (event.need for event in told if event.unit == "ada" and event.need)
    assert "Banner" in [modifier.label for need in needs for modifier in need.modifiers]


def test_a_special_weapon_fires_along_only_when_it_reaches():
    def shots(reach):
        foe = enemy(
            models=5, wounds=1, weapons=[gun(range=60, attacks=3), gun(key="tube", count=1, range=reach)]
        )
        told = events(scenario(primary(GoalKind.SURVIVE, rounds=1), party=PAIR, foe=foe))
        return {event.weapon for event in told if event.kind == Kind.ATTACK_DECLARED and event.unit == "e1"}

    assert (shots(60), shots(1)) == ({"gun", "tube"}, {"gun"})


@pytest.mark.rule("SKIRM-5")
def test_an_enemy_whose_best_ways_all_pass_a_foe_goes_as_far_as_it_can_beside_them():
    places = {"e1": (5, 10), "ada": (8, 8), "bo": (8, 12), "cy": (8, 10)}
    party = [pg(key) for key in ("ada", "bo", "cy")]
    table = match_on(Board(30, 20), "", party, [enemy()], places).table
    start = table.at["e1"]

    end = best_spot(table, table.battle.units["e1"], 10, approach(table, table.terrain.nearest(28, 10)))

    assert table.terrain.places[end][0] > table.terrain.places[start][0]
    assert not table.passes("e1", end)
