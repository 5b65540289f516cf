"""The odds again, from the written rules alone: every face of every die, and nothing from the engine."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

FACES = range(1, 7)


def _mix(weighted):
    mixed = Counter()
    for chance, odds in weighted:
        for outcome, inner in odds.items():
            mixed[outcome] += chance * inner
    return mixed


def _evenly(outcomes):
    outcomes = list(outcomes)
    return _mix((Fraction(1, len(outcomes)), odds) for odds in outcomes)


def _sum(parts):
    total = {0: Fraction(1)}
    for part in parts:
        total = _mix((chance, {a + b: inner for b, inner in part.items()}) for a, chance in total.items())
    return total


def _dice(text, bonus):
    count, sides, plus = re.fullmatch(r"(?:(\d*)D(\d+))?([+-]?\d+)?", text).groups()
    dice = [range(1, int(sides) + 1)] * int(count or 1) if sides else []
    return _evenly({sum(faces) + int(plus or 0) + bonus: 1} for faces in product(*dice))


def _needed(number):
    return min(max(number, 2), 6)


def enumerate_odds(case):
    attacker, weapon, target, now = case["attacker"], case["weapon"], case["target"], case["situation"]
    mods, abilities, ranged = weapon["mods"], weapon["abilities"], weapon["type"] == "ranged"

    def amount(ability):
        return sum(int(name.split()[-1]) for name in abilities if name.startswith(ability))

    skill = attacker["skill"] + ("battle_weary" in attacker["scars"]) + ("injured" in now)
    bonus = ("heavy" in abilities and "stationary" in now) + ranged * (("elevated" in now) - ("smoke" in now))
    hit = _needed(max(2, skill - ("balanced" in mods)) - min(max(bonus, -1), 1))
    strength, toughness = attacker["strength"], target["toughness"]
    steps = [strength >= 2 * toughness, strength > toughness, strength >= toughness, 2 * strength > toughness]
    wound = _needed(6 - sum(steps) - ("lance" in abilities and "charged" in now))
    hidden = bool({"half_hidden", "smoke"} & set(now)) and "ignores cover" not in abilities
    ap = 0 if target["class"] == "tank" else weapon["ap"] + ("piercing" in mods)
    armour = (
        target["save"]
        + ("disgraced" in target["scars"])
        + ap
        - (ranged and (hidden or "go_to_ground" in now))
    )
    save = min(max(2, armour), target["invulnerable"] or 7)

    near = "half_range" in now
    blow = _dice(weapon["damage"], ("mastery" in mods) + near * amount("melta"))
    savable = _evenly({0: 1} if face >= save else blow for face in FACES)
    critical = blow if "devastating wounds" in abilities else savable

    def wound_roll(again):
        failed = wound_roll(again=False) if again else {0: 1}
        return _evenly(critical if face == 6 else savable if face >= wound else failed for face in FACES)

    rolled = wound_roll("twin-linked" in abilities)
    six = savable if "lethal hits" in abilities else rolled
    if "heirloom" in mods or "deep_scars" in target["scars"]:
        six = critical
    six = _sum([six, *[rolled] * amount("sustained hits")])

    def attack(attacks):
        if "torrent" in abilities:
            return _sum([rolled] * attacks)
        spare, kept = int(ranged and attacker["class"] == "sniper"), Counter()
        for faces in product(FACES, repeat=attacks + spare):
            best = sorted(faces)[spare:]
            for again in FACES:
                final = [again, *best[1:]] if "precise" in mods and best[0] < hit else best
                kept[sum(hit <= face < 6 for face in final), final.count(6)] += 1
        ways = kept.total()
        return _mix((Fraction(n, ways), _sum([rolled] * a + [six] * b)) for (a, b), n in kept.items())

    attacks = _dice(weapon["attacks"], near * amount("rapid fire"))
    dealt = _mix((chance, attack(n)) for n, chance in attacks.items())
    lost = _mix((chance, {min(n, target["wounds"]): 1}) for n, chance in dealt.items())
    return {
        "hit": None if "torrent" in abilities else hit,
        "wound": wound,
        "save": save if save < 7 else None,
        "damage": {str(n): str(chance) for n, chance in lost.items() if chance},
    }
