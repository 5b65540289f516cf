"""Seeded random battles: odd sheets, cards and house rules, played by people who try anything."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import inspect
from msgspec.structs import replace

import engine
from engine.core.hooks import RULES, Family, of_family
from engine.core.modules import MODULES, Bearer, clash, traits_of
from engine.core.steps import open_prompt
from engine.data import commands
from engine.data.abilities import OWN_CLASS, Ability, Activation, Per, Reach
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.cards import Card, Timing
from engine.data.commands import MASTER, SPECTATOR, Correct, Faces, Mark, Near, Result, Seat, ServerRoll
from engine.data.dice import Dice
from engine.data.effects import (
    CHANGEABLE,
    FORBIDDABLE,
    OF_INCOMING_ATTACKS,
    Arms,
    Change,
    Condition,
    FightFirst,
    Flawed,
    Forbid,
    Harm,
    Heal,
    Reinforce,
    Reroll,
    Rerolled,
)
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Duration, Scope
from engine.data.prompts import Initiative, Throw
from engine.data.refusals import Refusal
from engine.data.setup import HouseRules, Setup, Wave
from engine.data.sheet import Sheet
from engine.procedures.corrections import unit_fields, weapon_fields
from tests.engine.table import blade, gun, pg

ABILITIES = (
    *("pistol", "heavy", "rapid fire 1", "melta 2", "torrent", "lethal hits", "sustained hits 2", "lance"),
    *("devastating wounds", "twin-linked", "ignores cover", "blast", "anti-beast 3+", "hazardous"),
    *("sustained hits D3", "rapid fire D3", "cleave 2", "lethal hits: non-beast", "melta D6"),
)


def some(rng, among, chance=0.2):
    return [one for one in among if rng.random() < chance]


def effect(rng):
    dice, test = rng.choice([Dice(bonus=1), Dice(1, 3)]), rng.choice([0, 4])
    change = Change(rng.choice(CHANGEABLE), rng.choice([-2, -1, 1, 2]), arms=rng.choice(list(Arms)))
    others = [Forbid(rng.choice(FORBIDDABLE)), Harm(dice, test), Heal(dice, test), Reinforce()]
    incoming = Change(rng.choice(OF_INCOMING_ATTACKS), rng.choice([-1, 1]), incoming=True)
    reroll = rng.choice([Reroll(roll, rng.random() < 0.5 and roll != Rerolled.CHARGE) for roll in Rerolled])
    return rng.choice([change, change, *others, incoming, reroll, FightFirst()])


def ability(rng, **given):
    while True:
        with suppress(Flawed):
            dice = rng.choice([0, 0, 2])
            return Ability(
                f"Ability {rng.randrange(1000)}",
                activation=rng.choice(list(Activation)),
                reach=rng.choice(list(Reach)),
                range=rng.choice([0, 12]),
                radius=rng.choice([0, 6, 6]),
                condition=rng.choice([Condition.ALWAYS, Condition.ALWAYS, rng.choice(list(Condition))]),
                keyword="beast",
                effects=tuple(effect(rng) for _ in range(rng.randrange(3))),
                duration=rng.choice(list(Duration)),
                test_dice=dice,
                test_need=dice * 3,
                uses=rng.randint(1, 2),
                per=rng.choice(list(Per)),
                **given,
            )


def card(rng):
    while True:
        with suppress(Flawed):
            return Card(
                f"Card {rng.randrange(1000)}",
                timing=rng.choice([Timing.ANY, rng.choice(list(Timing))]),
                scope=rng.choice(list(Scope)),
                side=rng.choice([None, *Side]),
                radius=3,
                condition=rng.choice([Condition.ALWAYS, rng.choice(list(Condition))]),
                keyword="beast",
                effects=tuple(effect(rng) for _ in range(rng.randrange(3))),
                delay=rng.choice([0, 0, 1]),
                repeats=rng.random() < 0.3,
                duration=rng.choice([one for one in Duration if one != Duration.ATTACK]),
                rounds=rng.randint(1, 2),
            )


def earned(rng, *families):
    known = some(rng, [RULES[id_] for family in families for id_ in of_family(family)], 0.15)
    held = [
        Attached(one.id, card=card(rng), uses=1)
        if one.id == "legendary"
        else Attached(one.id, str(rng.choice(one.choices or [""])))
        for one in known
    ]
    return held + some(rng, [Attached("effects", label="Row", effects=(effect(rng),))], 0.1)


def sheet(rng, key, *, character=False, models=None):
    def weapon(make, key):
        dice = {name: rng.choice([1, 2, "D3", "2D3"]) for name in ("attacks", "damage")}
        mods = earned(rng, Family.MODIFICATION) if character else []
        abilities = [*some(rng, ABILITIES, 0.1), *some(rng, ["hunter: beast"], 0.05)]
        return make(
            *abilities, key=key, ap=rng.randrange(4), mods=mods, count=rng.choice([0, 0, 1, 2]), **dice
        )

    class_ = rng.choice(of_family(Family.CLASS)) if character else ""
    own = [ability(rng, of_class=True)] if class_ == OWN_CLASS else []
    return pg(
        key,
        class_,
        abilities=[*own, *(ability(rng) for _ in range(rng.choice([0, 0, 1, 2])))],
        fires_everything=rng.random() < 0.2,
        ignore_wounds=rng.choice([7, 7, 7, 5]),
        weapons=some(rng, [weapon(gun, "gun"), weapon(gun, "spare"), weapon(blade, "blade")], 0.7),
        rules=earned(rng, Family.SCAR, Family.PRESTIGE) if character else (),
        keywords=tuple(some(rng, ["Beast"], 0.5)),
        models=models or rng.choice([1, 1, 2, 5]),
        **{name: rng.randint(2, 8) for name in ("move", "strength", "toughness", "wounds")},
        **{name: rng.randint(2, 6) for name in ("melee_skill", "ballistic_skill", "save")},
        invulnerable=rng.choice([7, 7, 4]),
    )


def goal(rng, kind):
    task = Task(kind, rng.randrange(3), rng.randrange(2), rng.randint(1, 2), deadline=rng.randrange(4))
    return Goal(kind, kind, 1, task=task)


def _plain_setup(rng):
    house_rules = HouseRules(
        enemy_initiative=rng.choice(["profile", "unit"]),
        berserk_charge=rng.choice(["sum", "best"]),
        tactic_uses=rng.choice(["squad", "character"]),
        death_shock=rng.choice(["battle", "next_round"]),
        round_limit=rng.randint(2, 4),
        master_cards=rng.randrange(4),
        **{
            name: rng.random() < 0.5
            for name in ("reroll_near_ally", "stack_save_bonuses", "friendly_fire_save")
        },
    )
    return Setup(
        party=tuple(sheet(rng, f"pg{n}", character=True) for n in range(rng.randint(1, 4))),
        profiles=(sheet(rng, "orc"), sheet(rng, "wolf")),
        waves=(Wave("orc", rng.randint(1, 2)), Wave("wolf", 1, rng.randint(1, 2))),
        allies=tuple(some(rng, [sheet(rng, "guide")], 0.4)),
        goals=(
            Goal("main", "Hold", 3, primary=True),
            *(goal(rng, kind) for kind in some(rng, GoalKind, 0.4)),
        ),
        objectives=1,
        crates=1,
        deck=tuple(card(rng) for _ in range(rng.randrange(6))),
        house_rules=house_rules,
    )


def traits(rng, modules, bearer):
    return tuple(
        (trait.name, rng.choice(trait.values)) for trait in some(rng, traits_of(modules, bearer), 0.6)
    )


def mix(rng, *wanted):
    """Modules that go together, with those wanted among them."""
    chosen = list(wanted)
    for id_ in rng.sample(list(MODULES), len(MODULES)):
        if id_ not in chosen and rng.random() < 0.4 and not clash([*chosen, id_]):
            chosen.append(id_)
    return tuple(chosen)


def with_modules(rng, plain, modules):
    def fitted(sheets):
        return tuple(
            replace(
                one,
                traits=traits(rng, modules, Bearer.UNIT),
                weapons=tuple(replace(w, traits=traits(rng, modules, Bearer.WEAPON)) for w in one.weapons),
            )
            for one in sheets
        )

    return replace(
        plain,
        **{name: fitted(getattr(plain, name)) for name in ("party", "profiles", "allies", "followers")},
        traits=traits(rng, modules, Bearer.MISSION),
        house_rules=replace(
            plain.house_rules, modules=modules, settings=traits(rng, modules, Bearer.HOUSE_RULES)
        ),
    )


def setup(rng, module=""):
    """With a module, a random mix of others joins it."""
    plain = _plain_setup(rng)
    return with_modules(rng, plain, mix(rng, module)) if module else plain


def cases(plain, each=2):
    """Seeds as text: so many with no module, and some more named after each module."""
    return [*(f"-{n}" for n in range(plain)), *(f"{id_}-{n}" for id_ in MODULES for n in range(each))]


def setup_of(rng, seed):
    """Every fourth seed, from the second on, has no master."""
    module, _dash, number = seed.partition("-")
    alone = int(number) % 4 == 1
    return replace(setup(rng, module), automatic=alone, stand_in=alone)


def seats(battle):
    return [MASTER, SPECTATOR, *(Seat(units=(unit.key,)) for unit in battle.party)]


def with_dice(rng, battle, command):
    """Real dice in place of the server's, so that play stops at every prompt."""
    if not isinstance(command, ServerRoll):
        return command
    prompt = open_prompt(battle)
    if isinstance(prompt, Initiative):
        return Faces((rng.randint(3, 5),), rng.choice(prompt.seats))
    return Faces(tuple(rng.randint(1, prompt.sides) for _ in range(prompt.count)))


def meddling(rng, battle):
    """Something that is never listed as an option, and may come in the middle of a prompt."""
    unit, other = (rng.choice(list(battle.units.values())) for _ in range(2))
    weapon, on, prompt = rng.choice(unit.weapons), rng.random() < 0.6, open_prompt(battle)
    field, bounds = rng.choice(list(unit_fields(battle, unit).items()))
    weapon_field = rng.choice(list(weapon_fields(battle, unit, weapon)))
    involved = getattr(prompt, rng.choice(["unit", "target"]), "") or unit.key
    row = engine.view(battle, MASTER).master.row
    facts = prompt.facts if isinstance(prompt, Throw) else ()
    return rng.choice(
        [
            Correct(field, rng.randint(*bounds), unit.key),
            Correct("wounds_left", rng.randrange(3), rng.choice([unit.key, involved])),
            Correct(weapon_field, rng.choice([1, 2, "D3"]), unit.key, weapon.key),
            Mark(unit.key, rng.choice(of_family(Family.TOGGLE, battle.house_rules.modules)), on),
            Near(unit.key, other.key, on),
            Near(unit.key, rng.choice([other.key, "objective1"]), on),
            Result(success=True, damage=rng.choice([None, 1, 3]), slain=rng.randrange(2)),
            commands.Measure({fact.key: rng.randint(fact.low, min(fact.high, 5)) for fact in facts}),
            commands.Lift(unit.key, rng.choice(of_family(Family.CONDITION, battle.house_rules.modules))),
            commands.Volley(tuple(commands.Attack(key, "gun", other.key) for key in some(rng, row, 0.8))),
            commands.Volley(charges=tuple(commands.Charge(key, other.key) for key in some(rng, row, 0.8))),
            commands.Count(rng.choice(list(commands.Counted)), rng.randrange(3)),
            commands.EndAfterwards(involved),
            commands.Split(rng.choice(["gun", "spare"]), rng.choice(["", other.key])),
            commands.Within(
                unit.key, rng.choice([f"{other.profile}:ability", f"{other.profile}:ability2"]), on
            ),
            commands.Lend(unit.key, other.key),
            commands.Behave(involved, row=True),
            rng.choice([commands.Arrive("wolf"), Correct("round", rng.randint(1, 3))]),
        ]
    )


def choice(rng, battle):
    """One of the master's options: first a kind, so that rare ones come up as often as common ones."""
    kinds = {}
    for option in engine.options(battle, MASTER):
        command = option.command
        plain = command.command if option.objection else command
        rare = option.objection or isinstance(
            plain, commands.Score | commands.CallOff | commands.EndCard | Result
        )
        rare = rare or getattr(plain, "rule", "") == "leave"
        if not isinstance(plain, commands.EndBattle) and (not rare or rng.random() < 0.1):
            weight = 4 if isinstance(plain, commands.Attack | commands.Charge | ServerRoll) else 1
            kinds.setdefault((type(plain), getattr(plain, "rule", ""), weight), []).append(command)
    [group] = rng.choices(list(kinds.values()), [weight for *_, weight in kinds])
    return with_dice(rng, battle, rng.choice(group))


class Played(NamedTuple):
    before: Battle
    command: commands.Command
    after: Battle
    events: list


def play(rng, battle, meddle=0.2):
    """Every step of a battle, to its end."""
    while not battle.ending:
        meddles = rng.random() < meddle
        command = meddling(rng, battle) if meddles else choice(rng, battle)
        try:
            after, events = engine.apply(battle, MASTER, command)
        except Refusal:
            assert meddles, f"{command} was offered"
            continue
        yield Played(battle, command, after, events)
        battle = after


def arbitrary(rng, battle):
    """Any command that the types allow, made of words and numbers that mean something in this battle."""
    words = ["", "?", "orc", "objective1", "crate1", "main", "card1", "gap", "models", "D3", "round"]
    pools = {
        "unit": list(battle.units),
        "target": list(battle.units),
        "weapon": ["gun", "blade"],
        "rule": list(RULES),
        "field": ["wounds_left", "attacks", "models", "taken", "skill", "reroll"],
    }

    def make(kind, name=""):
        match kind:
            case inspect.UnionType():
                return make(rng.choice(kind.types), name)
            case inspect.StructType() if kind.cls is Sheet:
                return sheet(rng, rng.choice(words), character=True)
            case inspect.StructType():
                given = [field for field in kind.fields if field.required or rng.random() < 0.5]
                return kind.cls(**{field.name: make(field.type, field.name) for field in given})
            case inspect.VarTupleType():
                return tuple(make(kind.item_type, "unit") for _ in range(rng.randrange(3)))
            case inspect.TupleType():
                return tuple(map(make, kind.item_types))
            case inspect.DictType():
                return {make(kind.key_type): make(kind.value_type) for _ in range(rng.randrange(2))}
            case inspect.EnumType():
                return rng.choice(list(kind.cls))
            case inspect.StrType():
                return rng.choice(pools[name] if name in pools and rng.random() < 0.9 else words)
            case inspect.IntType():
                return rng.choice([0, 1, 1, 2, 3, 6, -1, 10**12])
            case inspect.BoolType():
                return rng.random() < 0.5
        assert isinstance(kind, inspect.NoneType), kind
        return None

    return make(_COMMAND)


_COMMAND = inspect.type_info(commands.Command)
