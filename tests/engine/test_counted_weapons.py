import pytest

from engine.data.commands import Attack, CallOff, Correct, Measure, Result, Split, Volley
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from tests.engine.table import Table, blade, enemy, gun, pg, player

TUBE = gun(key="tube", count=1, range=36)
MISS = 1


def squad(*weapons, models=5, **more):
    """An enemy squad whose turn it is, facing Ada and Bruno."""
    guards = enemy(models=models, wounds=1, weapons=weapons or (gun(), TUBE), **more)
    return Table(pg(), pg("bruno"), enemies=[guards]).skip_to("e1")


def volleys(table):
    """The dice thrown to hit, as a target and a number of them."""
    rolls = (event for event in table.told(Kind.ROLLED) if event.purpose == Purpose.HIT)
    return [(event.target, len(event.roll.faces)) for event in rolls]


def carried(table):
    return {weapon.key: weapon.count for weapon in table.values("e1").weapons if weapon.count is not None}


@pytest.mark.rule("ABIL-1")
def test_attacks_are_rolled_for_each_copy():
    table = squad(gun(count=4, attacks=2), models=1).shoot("e1", "ada", [MISS] * 8)
    assert volleys(table) == [("ada", 8)]


@pytest.mark.rule("ABIL-1")
def test_copies_that_every_model_has_fall_with_their_bearers():
    table = squad(gun(count=6), models=3).do(Correct("models", 2, "e1"))
    assert table.shoot("e1", "ada").prompt.count == 4


@pytest.mark.rule("ABIL-2")
def test_the_rarest_weapons_go_last():
    table = squad(gun(count=3), gun(key="flamer", count=1), TUBE)
    left = [carried(table.do(Correct("models", models, "e1"))) for models in (4, 2, 1)]
    assert [tuple(counts.values()) for counts in left] == [(2, 1, 1), (0, 1, 1), (0, 1, 0)]
    assert table.refusal(Attack("e1", "gun", "ada")) == Code.NOT_CARRIED


@pytest.mark.rule("ABIL-2")
def test_whoever_removes_a_model_may_say_that_it_had_the_special_weapon():
    table = squad(gun(count=4), TUBE)
    assert table.refusal(Correct("carried", 0, "e1", "tube")) == Code.UNKNOWN
    table.do(Correct("models", 4, "e1"), Correct("carried", 0, "e1", "tube"))
    assert carried(table) == {"gun": 4, "tube": 0}
    assert not table.shoot("e1", "ada").attack.along
    assert carried(table.do(Correct("carried", 1, "e1", "tube"))) == {"gun": 3, "tube": 1}


@pytest.mark.rule("ABIL-3")
@pytest.mark.parametrize(("picked", "dice"), [("gun", [5, 1]), ("tube", [1, 5])])
def test_one_roll_fires_the_common_gun_and_the_special_one(picked, dice):
    table = squad().shoot("e1", "ada", weapon=picked)
    table.do(dice=[MISS] * 6)
    assert volleys(table) == [("ada", count) for count in dice]
    assert (table.prompt, table.refusal(Attack("e1", "tube", "ada"))) == (None, Code.PHASE_PASSED)


@pytest.mark.rule("ABIL-3")
def test_a_unit_picks_one_common_gun_and_a_special_pistol_stays_holstered():
    table = squad(gun(), gun(key="shotgun"), gun("pistol", key="pistol", count=1), TUBE).shoot("e1", "ada")
    assert [one.weapon_key for one in table.attack.along] == ["tube"]
    assert [one.weapon_key for one in table.do(Measure(weapon="shotgun")).attack.along] == ["tube"]


@pytest.mark.rule("ABIL-3")
def test_a_model_that_fires_everything_fires_one_mode_of_each_gun():
    modes = [gun(key=key, mode_of="Cannon", attacks=attacks) for key, attacks in (("slug", 2), ("spray", 3))]
    table = squad(gun(), *modes, models=1, fires_everything=True).shoot("e1", "ada")
    assert [(one.weapon_key, one.modes) for one in table.attack.along] == [("slug", (("spray", "Spray"),))]
    assert volleys(table.do(Split("spray", "ada"), dice=[MISS] * 4)) == [("ada", 1), ("ada", 3)]


@pytest.mark.rule("ABIL-3")
def test_a_character_fires_one_weapon():
    table = Table(pg(weapons=[gun(), TUBE], fires_everything=True)).shoot(dice=[MISS])
    assert (volleys(table), table.prompt) == ([("e1", 1)], None)


@pytest.mark.rule("ABIL-3")
def test_targets_may_be_split_and_a_gun_may_hold_back():
    split = squad().shoot("e1", "ada").do(Split("tube", "bruno"), dice=[MISS] * 6)
    held = squad().shoot("e1", "ada").do(Split("tube"), dice=[MISS] * 5)
    assert (volleys(split), volleys(held), held.prompt) == ([("ada", 5), ("bruno", 1)], [("ada", 5)], None)


def test_only_whoever_runs_the_attacker_splits_its_fire_and_others_learn_only_what_is_aimed():
    table = squad().shoot("e1", "ada")
    assert table.refusal(Split("tube", "bruno"), seat=player("ada")) == Code.WRONG_SEAT
    assert table.refusal(Split("gun", "bruno")) == Code.UNKNOWN
    [tube] = table.view(player("ada")).prompt.attack.along
    assert (tube.weapon, tube.range, tube.to_hit, tube.targets) == ("Tube", None, None, ())
    assert table.do(Split("tube")).view(player("ada")).prompt.attack.along == ()


def test_with_real_dice_each_gun_takes_its_own_result_and_can_be_called_off():
    table = squad().shoot("e1", "ada").do(Result(success=True, damage=1))
    assert (table.attack.weapon_key, table.prompt.count) == ("tube", 1)
    assert (table.do(CallOff()).prompt, table.wounds(), table.acting) == (None, 5, "e1")


def test_calling_off_the_first_gun_calls_them_all_off():
    table = squad().shoot("e1", "ada").do(CallOff())
    assert table.prompt is None
    assert table.shoot("e1", "bruno").attack.along[0].target.key == "bruno"


def test_a_gun_whose_target_has_fallen_is_wasted():
    table = squad().set_wounds("ada", 1).shoot("e1", "ada").do(Result(success=True, damage=1))
    assert (table.prompt, len(table.told(Kind.ATTACK_DECLARED))) == (None, 1)


def test_going_to_ground_lasts_for_all_the_guns_and_a_save_can_be_rerolled_afterwards():
    table = squad(models=2).shoot("e1", "ada").use("go_to_ground", "ada", "e1")
    table.do(dice=[6, MISS, 6, 1, 6, 6, 3])
    saves = [event.need.value for event in table.told(Kind.ROLLED) if event.purpose == Purpose.SAVE]
    assert (saves, len(table.offered("reroll")), table.conditions()) == ([3, 3], 2, [])


def test_half_range_carries_over_only_to_a_gun_that_reaches_as_far():
    short, long = (
        gun("melta 2", key="short", range=12, count=1),
        gun("melta 2", key="long", range=30, count=1),
    )
    table = squad(gun("rapid fire 1"), short, long).shoot("e1", "ada", half_range=1)
    assert [one.to_harm.damage.value.bonus for one in table.attack.along] == [1, 3]
    assert table.do(Split("short", "ada", {"half_range": 1})).attack.along[0].to_harm.damage.value.bonus == 3


def test_in_melee_a_model_with_its_own_weapon_leaves_the_common_one_alone():
    table = squad(blade(), blade(key="maul", count=1, attacks=2)).engage("ada", "e1")
    assert volleys(table.fight("e1", "ada", [MISS] * 6)) == [("ada", 4), ("ada", 2)]


def test_those_with_no_melee_weapon_fight_with_bare_hands():
    table = squad(blade(key="maul", count=1)).engage("ada", "e1")
    assert volleys(table.fight("e1", "ada", [MISS] * 5, weapon="maul")) == [("ada", 1), ("ada", 4)]


def test_a_row_fires_each_units_guns_and_goes_on_to_the_next():
    guards = enemy(models=2, weapons=(gun(), TUBE))
    table = Table(pg(), enemies=[guards, guards]).skip_to("e1")
    table.do(Volley((Attack("e1", "gun", "ada"), Attack("e2", "gun", "ada"))), dice=[MISS] * 6)
    assert [count for _target, count in volleys(table)] == [2, 1, 2, 1]


def test_one_hazardous_gun_in_a_squad_is_tested_once():
    table = squad(gun(), gun("hazardous", key="tube", count=1)).shoot("e1", "ada", [MISS] * 6 + [2])
    assert table.prompt is None
