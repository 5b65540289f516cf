"""What an award would change, as the end of a stage tells it."""

import pytest
from msgspec.structs import replace

from engine.data.attached import EFFECTS, Attached
from engine.data.dice import Dice
from engine.data.effects import Change, Forbid, Heal
from engine.data.stats import Activity, Stat
from engine.views.awards import Shift, plays_the_same, shifts
from tests.engine.table import blade, gun, pg

pytestmark = pytest.mark.rule("CAREER-4")


def modified(sheet, rule):
    first, *others = sheet.weapons
    return replace(sheet, weapons=(replace(first, rules=(*first.rules, Attached(rule))), *others))


def marked(sheet, held):
    return replace(sheet, rules=(*sheet.rules, held))


@pytest.mark.parametrize(
    ("sheet", "idle"),
    [
        (pg(), set()),
        (pg(ballistic_skill=2), {"balanced"}),
        (pg(ballistic_skill=2, rules=[Attached("battle_weary", "ballistic_skill")]), set()),
        (pg(weapons=[gun("torrent")]), {"balanced", "heirloom", "precise"}),
        (pg(class_="commando"), {"brutal"}),
        (pg(weapons=[blade()]), set()),
        (pg(weapons=[blade(), blade(key="knife", mods=["brutal"])]), {"brutal"}),
    ],
)
def test_the_modifications_that_do_nothing_on_a_weapon(sheet, idle):
    rules = ("balanced", "brutal", "piercing", "mastery", "heirloom", "precise")
    assert {rule for rule in rules if plays_the_same(sheet, modified(sheet, rule))} == idle


@pytest.mark.parametrize(
    ("sheet", "held", "idle"),
    [
        *(
            (pg(), Attached(rule), False)
            for rule in ("crippled", "fatigued", "disgraced", "shamed", "deep_scars")
        ),
        (pg(save=7), Attached("disgraced"), True),
        (pg(move=1), Attached("crippled"), True),
        (pg(weapons=[blade()]), Attached("battle_weary", "ballistic_skill"), True),
        (pg(weapons=[gun()]), Attached("battle_weary", "melee_skill"), False),
        (pg(), Attached("hardened", "strength"), False),
        (pg(), Attached(EFFECTS, effects=(Heal(Dice(bonus=1)),)), False),
        (pg(), Attached(EFFECTS, effects=(Change(Stat.WOUND, -1),)), False),
        (pg(rules=["shamed"]), Attached(EFFECTS, effects=(Forbid(Activity.TACTICS),)), True),
        (pg(), Attached(EFFECTS), True),
    ],
)
def test_whether_a_scar_or_a_prestige_does_anything(sheet, held, idle):
    assert plays_the_same(sheet, marked(sheet, held)) == idle


def test_a_value_is_told_once_and_a_weapons_own_by_its_name():
    weary = marked(pg(), Attached("battle_weary", "ballistic_skill"))
    assert shifts(pg(), weary) == [Shift(Stat.BALLISTIC_SKILL, "3", "4")]
    assert shifts(pg(), modified(pg(), "mastery")) == [Shift(Stat.DAMAGE, "1", "2", "Gun")]
