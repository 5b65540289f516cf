import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from engine.data.commands import MASTER, ServerRoll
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
    table, rng = aiming(weapon, class_, target, pg("bruno")).engage("bruno"), random.Random(1)
    attack, lost, strays = table.attack, Counter(), 0
    for _ in range(THROWS):
        units = (
            Driver(table.battle, lambda sides: rng.randint(1, sides))
            .send(MASTER, [ServerRoll()])
            .battle.units
        )
        lost[sum(model.lost for model in units["e1"].models)] += 1
        strays += units["bruno"].front.lost > 0
    odds = damage_odds(attack.to_hit, attack.to_harm)
    assert lost.keys() <= odds.keys()
    for seen, chance in [*((lost[n], odds[n]) for n in odds), (strays, friendly_fire_odds(attack.to_hit))]:
        assert abs(seen - THROWS * chance) <= 4 * sqrt(THROWS * chance * (1 - chance)) + 1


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
