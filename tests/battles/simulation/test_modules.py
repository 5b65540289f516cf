"""House-rule modules as the bots play them on the board."""

import pytest
from msgspec.structs import replace

from battles.simulation import play, play_many
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.setup import HouseRules
from tests.battles.simulation.scenes import KILL, ROOTED, events_of, one_round, scenario, told, walked
from tests.engine.table import blade, enemy, gun, pg


@pytest.mark.parametrize("module", ["nearest_first", "spread"])
def test_a_squad_lines_up_by_number_with_its_leader_last(module):
    squad = enemy(models=20, wounds=1, weapons=[blade()], rules=ROOTED, traits={"squad_leader": "character"})
    shooter = pg(weapons=[gun("torrent", attacks=12, ap=6)], rules=ROOTED)

    table, _ = one_round(module, "a........x", [shooter], [squad])

    dead = [model.dead for model in table.battle.units["e1"].models]
    assert dead == sorted(dead, reverse=True)
    assert dead[0]
    assert table.battle.units["e1"].models[-1].marks == ("leads",)


@pytest.mark.rule("ASSAULT-1")
@pytest.mark.parametrize(("position", "dice"), [("a......x", []), ("a..:...x", [2])])
def test_a_charge_is_rolled_only_through_rough_ground(position, dice):
    slow = enemy(weapons=[blade()], move=1)

    table, _ = one_round("open_assault", position, [pg(weapons=[blade()], rules=ROOTED)], [slow])

    rolls = [event.roll for event in told(table, Kind.ROLLED, purpose=Purpose.CHARGE)]
    assert told(table, Kind.CHARGE_DECLARED)
    assert [len(roll.faces + roll.dropped) for roll in rolls] == dice


@pytest.mark.rule("ASSAULT-3")
@pytest.mark.parametrize("charger", ["ada", "e1"])
@pytest.mark.parametrize(("blows", "shots"), [(1, 1), (9, 0)])
def test_overwatch_is_fired_by_whoever_shoots_better_than_it_fights(charger, blows, shots):
    brute = {"weapons": [blade()], "wounds": 30}
    guard = {"weapons": [gun(attacks=2), blade(attacks=blows)], "rules": ROOTED, "wounds": 30}
    ours, theirs = (brute, guard) if charger == "ada" else (guard, brute)

    table, _ = one_round("open_assault", "a.......x", [pg(**ours)], [enemy(**theirs)])

    assert told(table, Kind.CHARGE_DECLARED, unit=charger)
    assert len(told(table, Kind.ATTACK_DECLARED, rule="overwatch", target=charger)) == shots


@pytest.mark.rule("SIGHT-2")
@pytest.mark.parametrize(("between", "screens"), [("infantry", [1]), ("monster", [])])
def test_a_unit_in_the_line_gives_cover_or_hides(between, screens):
    friend = pg("bo", weapons=[blade()], rules=ROOTED, traits={"unit_type": between})
    foe = enemy(weapons=[blade()], rules=ROOTED)

    table, _ = one_round("height_sight", "a....b....x", [pg(rules=ROOTED), friend], [foe])

    assert len(told(table, Kind.ATTACK_DECLARED)) == len(screens)
    assert [e.amount for e in told(table, Kind.MEASURED, rule="sight_between", target="bo")] == screens


@pytest.mark.rule("MOVE-1")
def test_whoever_has_nothing_to_attack_runs():
    table, picture = one_round(
        "open_movement", "a" + "." * 23 + "x", [pg(weapons=[blade()])], [enemy(weapons=[blade()], move=4)]
    )
    assert {event.unit for event in told(table, Kind.NOTED, rule="move_ran")} == {"ada", "e1"}
    assert 4 < walked(table, picture, "e1", "x") <= 7
    assert 6 < walked(table, picture, "ada", "a") <= 9

    table, _ = one_round("open_movement", "a" + "." * 15 + "x", [pg()], [enemy()])
    assert not told(table, Kind.NOTED, rule="move_ran")


@pytest.mark.rule("GROUP-3")
def test_the_group_nearest_the_enemy_is_activated_first():
    party = [pg(rules=ROOTED, wounds=30), pg("bo", rules=ROOTED)]

    table, _ = one_round("battlegroups", "a....b....x", party, [enemy(rules=ROOTED, wounds=30)])

    groups = [event.units for event in told(table, Kind.NOTED, rule="battlegroups.activated")]
    assert groups.index(("bo",)) < groups.index(("ada",))


@pytest.mark.rule("GROUP-4")
@pytest.mark.parametrize("mover", ["ada", "e1"])
@pytest.mark.parametrize(("limit", "shots"), [("5", 1), ("1", 0)])
def test_nobody_fires_a_weapon_that_it_has_outrun(mover, limit, shots):
    gunner = {"weapons": [gun(range=8, traits=(("move_and_fire", limit),))], "move": 5}
    target = {"weapons": [blade()], "rules": ROOTED}
    ours, theirs = (gunner, target) if mover == "ada" else (target, gunner)

    table, _ = one_round("battlegroups", "a............x", [pg(**ours)], [enemy(**theirs)])

    assert told(table, Kind.MOVED, unit=mover)
    assert len(told(table, Kind.ATTACK_DECLARED)) == shots


@pytest.mark.rule("RES-2")
def test_the_game_waits_for_reserves_which_come_on_at_the_back_of_their_zone():
    foe = enemy(wounds=1, traits={"starts_as": "waiting"})
    played = scenario(KILL, foe=foe, rules=HouseRules(modules=("reserves",)))

    for game in play_many(played, 1, range(4), record=True):
        assert [unit.in_play for unit in game.frames[0].units] == [True, False]
        assert [unit.key for unit in game.frames[-1].units] == ["ada", "e1"]
        assert "from_reserve" in [event.rule for event in events_of(game) if event.kind == Kind.ARRIVED]

    rooted = replace(played.setup, profiles=(replace(foe, rules=ROOTED),))
    assert play(replace(played, setup=rooted), 1, record=True).frames[-1].units[1].x >= 28
