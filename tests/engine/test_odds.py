import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from engine.data.abilities import Ability
from engine.data.commands import MASTER, ServerRoll
from engine.data.effects import OF_INCOMING_ATTACKS, Change, Reroll, Rerolled
from engine.data.numbers import Number
from engine.driver import Driver
from engine.odds import damage_odds, friendly_fire_odds
from tests.engine.table import Table, enemy, gun, pg

THROWS = 500


def aiming(weapon, class_="", target=None, *others):
    return Table(pg("ada", class_, weapons=[weapon]), *others, enemies=[target or enemy()]).shoot()


@pytest.mark.parametrize(
    ("weapon", "class_", "target"),
    [
        (gun("sustained hits 1", "lethal hits", attacks="D3", mods=["precise"]), "sniper", enemy(wounds=4)),
        (gun("twin-linked", "devastating wounds", attacks=2, mods=["heirloom"]), "", enemy(save=2)),
        (gun("torrent", "blast", attacks="D3", damage="D3", ap=1), "", enemy(models=5, wounds=2)),
        (gun("anti-beast 3+", "devastating wounds", attacks=2), "", enemy(toughness=9, keywords=("Beast",))),
    ],
)
def test_rolled_attacks_fall_as_the_odds_say(weapon, class_, target):
    rolls_as_the_odds_say(aiming(weapon, class_, target, pg("bruno")).engage("bruno"))


def rolls_as_the_odds_say(table, bystander="bruno"):
    rng, attack, lost, strays = random.Random(1), table.attack, Counter(), 0
    for _ in range(THROWS):
        driver = Driver(table.battle, lambda sides: rng.randint(1, sides))
        units = driver.send(MASTER, [ServerRoll()]).battle.units
        lost[sum(model.lost for model in units[attack.target.key].models)] += 1
        strays += units[bystander].front.lost > 0
    odds = damage_odds(attack.to_hit, attack.to_harm, *((one.to_hit, one.to_harm) for one in attack.along))
    risk = friendly_fire_odds(attack.to_hit, *(one.to_hit for one in attack.along)) if attack.at_risk else 0
    assert lost.keys() <= odds.keys()
    for seen, chance in [*((lost[n], odds[n]) for n in odds), (strays, risk)]:
        assert abs(seen - THROWS * chance) <= 4 * sqrt(THROWS * chance * (1 - chance)) + 1


def always(*effects):
    return [Ability("Always", effects=effects)]


ONES = {roll: Reroll(roll, ones_only=True) for roll in (Rerolled.HIT, Rerolled.WOUND, Rerolled.SAVE)}
PLAIN_GUN = gun(attacks=3, skill=4)
NEW_EFFECTS = {
    "hit 1s": (pg(weapons=[PLAIN_GUN], abilities=always(ONES[Rerolled.HIT])), enemy(save=7)),
    "misses": (pg(weapons=[PLAIN_GUN], abilities=always(Reroll(Rerolled.HIT))), enemy(save=7)),
    "hit 1s, a spare die and precision": (
        pg(
            "ada",
            "sniper",
            weapons=[gun(attacks=3, skill=5, mods=["precise"])],
            abilities=always(ONES[Rerolled.HIT]),
        ),
        enemy(save=7, toughness=1),
    ),
    "wound 1s": (
        pg(weapons=[gun(attacks=6)], abilities=always(ONES[Rerolled.WOUND])),
        enemy(save=7, toughness=1),
    ),
    "save 1s": (
        pg(weapons=[gun(attacks=9)]),
        enemy(save=2, toughness=1, abilities=always(ONES[Rerolled.SAVE])),
    ),
    "failed saves": (pg(weapons=[gun(attacks=6)]), enemy(abilities=always(Reroll(Rerolled.SAVE)))),
    "no save to throw again": (
        pg(weapons=[PLAIN_GUN]),
        enemy(save=7, abilities=always(Reroll(Rerolled.SAVE))),
    ),
    "ignored wounds": (pg(weapons=[gun(attacks=4, damage="D3")]), enemy(save=7, wounds=3, ignore_wounds=4)),
    "ignored by a squad": (
        pg(weapons=[gun(attacks=5, damage=2, skill=2)]),
        enemy(save=7, toughness=1, wounds=2, models=3, ignore_wounds=5),
    ),
    "incoming": (
        pg(weapons=[gun(attacks=4, damage="D3", ap=2)]),
        enemy(abilities=always(*(Change(stat, -1, incoming=True) for stat in OF_INCOMING_ATTACKS))),
    ),
    "dice of extra hits": (pg(weapons=[gun("sustained hits D3", attacks=3)]), enemy(save=7, toughness=1)),
    "mixed dice": (
        pg(weapons=[gun("blast D3", "torrent", attacks="D6")]),
        enemy(save=7, toughness=1, models=10, wounds=1),
    ),
}


@pytest.mark.rule("ABIL-7")
@pytest.mark.parametrize("case", NEW_EFFECTS)
def test_attacks_with_abilities_fall_as_the_odds_say(case):
    attacker, target = NEW_EFFECTS[case]
    rolls_as_the_odds_say(Table(attacker, pg("bruno", wounds=40), enemies=[target]).engage("bruno").shoot())


@pytest.mark.parametrize("module", ["nearest_first", "spread"])
def test_saves_thrown_again_and_ignored_wounds_fall_as_the_odds_say_when_shared_out(module):
    leader = {"squad_leader": "character", "leader_save": 2}
    target = enemy(models=3, wounds=2, ignore_wounds=5, abilities=always(ONES[Rerolled.SAVE]), traits=leader)
    table = Table(
        pg(weapons=[gun(attacks=5, damage=2, strength=8)]), pg("bruno"), enemies=[target], modules=[module]
    )
    assert table.shoot().attack.to_harm.squad
    rolls_as_the_odds_say(table)


def test_several_weapons_at_one_target_fall_as_their_odds_together_say():
    guns = [gun(), gun("blast", key="tube", count=1, attacks=1, damage="D3", ap=3)]
    guards, mob = pg("guards", models=4, weapons=guns), enemy(models=5, wounds=2)
    table = Table(pg("bruno"), allies=[guards], enemies=[mob]).skip_to("guards").shoot("guards")
    assert len(table.attack.along) == 1
    rolls_as_the_odds_say(table)


def test_surplus_is_lost_on_each_model():
    attack = aiming(gun("torrent", attacks=3, damage=2, ap=3), target=enemy(models=2, wounds=3)).attack
    eighth = Fraction(1, 8)
    assert damage_odds(attack.to_hit, attack.to_harm) == {0: eighth, 2: 3 * eighth, 3: 3 * eighth, 5: eighth}


def test_too_many_dice_have_no_odds():
    attack = aiming(gun("sustained hits 1", attacks=31)).attack
    assert damage_odds(attack.to_hit, attack.to_harm) is None


@pytest.mark.parametrize(
    ("attacks", "need", "spare", "rerolls"), list(product([1, 2], [2, 5], [0, 1], [0, 1, 2]))
)
def test_the_risk_of_friendly_fire_matches_every_way_the_dice_can_fall(attacks, need, spare, rerolls):
    to_hit = aiming(gun(attacks=attacks, skill=need)).attack.to_hit
    to_hit = replace(to_hit, spare_dice=Number(spare, 0), rerolls=Number(rerolls, 0))
    risky = []
    for faces in product(range(1, 7), repeat=attacks + spare + rerolls):
        kept, again = sorted(faces[rerolls:])[spare:], list(faces[:rerolls])
        risky.append(1 in [again.pop() if again and face < need else face for face in kept])
    assert friendly_fire_odds(to_hit) == Fraction(sum(risky), len(risky))
