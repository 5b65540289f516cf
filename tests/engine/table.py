"""A battle on a test's table: short sheets, commands sent as a seat, and scripted dice.

table = Table(pg("ada", "tank"), enemies=[enemy(wounds=1)])
table.do(Attack("ada", "gun", "e1"), dice=[3, 4, 1])  # hit, wound, save
assert table.wounds("e1") == 0
"""

import pytest
from msgspec.structs import replace

import engine
from engine.core.steps import open_prompt
from engine.data.attached import Attached
from engine.data.commands import MASTER, Attack, Correct, EndTurn, Faces, Near, Result, Seat, ServerRoll, Use
from engine.data.dice import Dice
from engine.data.prompts import Initiative, Purpose, Throw
from engine.data.refusals import Refusal
from engine.data.setup import HouseRules, Setup, Wave
from engine.data.sheet import Sheet, Stats, Weapon
from engine.driver import Driver
from engine.rules.weapon_abilities import read_ability

# 6" 4/4, 6 PF, 3+ to hit either way, and a save of 4+.
PLAIN = Stats(move=6, strength=4, toughness=4, wounds=6, melee_skill=3, ballistic_skill=3, save=4)


def _held(rules):
    return tuple(Attached(rule) if isinstance(rule, str) else rule for rule in rules)


def gun(*abilities, key="gun", range=24, attacks=1, damage=1, mods=(), **values):
    attacks, damage = Dice.parse(str(attacks)), Dice.parse(str(damage))
    rules = (*map(read_ability, abilities), *_held(mods))
    return Weapon(key, key.title(), range, attacks, damage, rules=rules, **values)


def blade(*abilities, key="blade", **values):
    return gun(*abilities, key=key, range=0, **values)


def pg(key="ada", class_="", *, weapons=None, rules=(), keywords=(), models=1, traits=None, **stats):
    more = {name: stats.pop(name) for name in ("class_name", "fires_everything") if name in stats}
    more["abilities"] = tuple(stats.pop("abilities", ()))
    weapons = (gun(), blade()) if weapons is None else tuple(weapons)
    values, traits = replace(PLAIN, **stats), tuple((traits or {}).items())
    return Sheet(key, key.title(), values, weapons, class_, keywords, _held(rules), models, traits, **more)


def enemy(key="orc", **values):
    return pg(key, **values)


def player(*units):
    return Seat(units=units)


class Table:
    """Each entry of `enemies` is one unit: e1, e2 and so on. A card drawn is the first left in the deck.

    `initiative` has a die for each PG, ally and enemy profile, in that order. They count down from 6 if it
    is left out, and with `initiative=()` the roll stays open. `lurkers` names profiles, and `unseen` are
    those that only scenes bring. Other keywords are house rules or set-up.
    """

    def __init__(self, *party, enemies=None, initiative=None, later=(), lurkers=(), unseen=(), **more):
        enemies = [enemy()] if enemies is None else enemies
        more = {name: tuple(value) if isinstance(value, list) else value for name, value in more.items()}
        house_rules = {name: more.pop(name) for name in HouseRules.__struct_fields__ if name in more}
        self.setup = Setup(
            party or (pg(),),
            profiles=tuple({sheet.key: sheet for sheet in (*enemies, *unseen)}.values()),
            waves=(*(Wave(sheet.key, lurking=sheet.key in lurkers) for sheet in enemies), *later),
            house_rules=HouseRules(**house_rules),
            **more,
        )
        driver = Driver.start(self.setup, lambda _sides: 1)
        self.battle, self.events, self.last = driver.battle, driver.events, driver.events
        if initiative is None:
            initiative = [max(1, 6 - n) for n in range(len(getattr(self.prompt, "due", ())))]
        self.do(dice=initiative)

    def do(self, *commands, dice=(), seat=MASTER, once=False):
        """Sends the commands, then has the server roll exactly `dice`. With `once`, a throw may stay open."""
        script = list(dice)

        def die(sides):
            prompt = open_prompt(driver.battle)
            if isinstance(prompt, Throw) and prompt.purpose == Purpose.DRAW:
                return 1
            assert script, f"A die is missing for {prompt}"
            assert script[0] <= sides, f"A D{sides} cannot show {script[0]}"
            return script.pop(0)

        driver = Driver(self.battle, die)
        driver.send(seat, commands)
        while script:
            assert isinstance(open_prompt(driver.battle), Throw | Initiative), f"Unused dice: {script}"
            driver.send(seat, [ServerRoll(once=once)])
        self.battle, self.last = driver.battle, driver.events
        self.events = [*self.events, *driver.events]
        return self

    def refusal(self, *commands, seat=MASTER):
        with pytest.raises(Refusal) as refused:
            self.do(*commands, seat=seat)
        return refused.value.code

    def shoot(self, unit="ada", target="e1", dice=(), weapon="gun", **facts):
        return self.do(Attack(unit, weapon, target, facts), dice=dice)

    def fight(self, unit="ada", target="e1", dice=(), weapon="blade", **facts):
        return self.shoot(unit, target, dice, weapon, **facts)

    def use(self, rule, unit="ada", target="", weapon="", dice=()):
        return self.do(Use(rule, unit, target, weapon), dice=dice)

    def miss(self):
        return self.do(Result(success=False))

    def engage(self, unit="ada", target="e1"):
        return self.do(Near(unit, target, on=True))

    def set_wounds(self, unit, left):
        return self.do(Correct("wounds_left", left, unit))

    def end_turn(self):
        return self.do(EndTurn(self.acting))

    def keep_initiative(self):
        """Whoever must roll again throws the face that they had."""
        while isinstance(self.prompt, Initiative):
            unit = self.prompt.seats[0]
            self.do(Faces((self.battle.units[unit].initiative or 1,), unit))
        return self

    def skip_to(self, unit):
        """Ends turns, one at least, until it is that unit's."""
        for _ in range(2 * len(self.battle.units)):
            if self.end_turn().keep_initiative().acting == unit:
                return self
        raise AssertionError(f"{unit} never acts")

    def end_round(self):
        """Ends turns until the next round begins, and leaves any initiative roll open."""
        round_ = self.battle.round
        while self.battle.round == round_ and not self.battle.ending:
            self.end_turn()
        return self

    def view(self, seat=MASTER):
        return engine.view(self.battle, seat)

    def options(self, seat=MASTER):
        return engine.options(self.battle, seat)

    def offered(self, rule):
        """The uses of a rule that need no overruling."""
        commands = (option.command for option in self.options())
        return [command for command in commands if isinstance(command, Use) and command.rule == rule]

    @property
    def prompt(self):
        return open_prompt(self.battle)

    @property
    def acting(self):
        return self.battle.turn.unit if self.battle.turn else None

    @property
    def attack(self):
        """The numbers of the attack under way."""
        return self.view().prompt.attack

    def unit(self, key="ada"):
        return self.view().units[key]

    def values(self, key="ada"):
        return self.unit(key).values

    def wounds(self, key="ada"):
        return self.values(key).wounds_left

    def conditions(self, key="ada"):
        return [tag.label or tag.rule for tag in self.unit(key).conditions]

    def engaged(self, key="ada"):
        return self.battle.engaged_with(key)

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]
