"""Scenarios made up at random, with no care for sense."""

from random import Random

from msgspec.structs import replace

from battles.simulation.records import Scenario
from engine.core.modules import MODULES, Bearer, clash, traits_of
from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import HouseRules, Setup, Wave
from missions.boards import data
from tests.engine.table import blade, gun, pg

CLASSES = ("tank", "sniper", "berserker", "commando", "medic", "scout")
ABILITIES = ("pistol", "heavy", "rapid fire 1", "melta 2", "torrent", "hazardous", "blast", "lance")


def _traits(rng, bearer):
    """Now and then a value for each thing that some module asks."""
    asked = traits_of(MODULES, bearer)
    return {trait.name: rng.choice(trait.values) for trait in asked if rng.random() < 0.3}


def _sheet(rng, key, class_=""):
    def arms(make, key, **more):
        more["traits"] = tuple(_traits(rng, Bearer.WEAPON).items())
        return make(rng.choice(ABILITIES), key=key, attacks=rng.choice([1, 3, "D6"]), damage="D3", **more)

    weapons = [arms(gun, "gun", range=rng.choice([1, 8, 30])), arms(blade, "blade")]
    stats = {"move": rng.choice([1, 5, 8, 30]), "wounds": rng.randint(1, 9), "models": rng.choice([1, 1, 4])}
    traits = _traits(rng, Bearer.UNIT)
    return pg(key, class_, weapons=rng.sample(weapons, rng.randint(0, 2)), traits=traits, **stats)


def _board(rng):
    width, depth = rng.uniform(12, 30), rng.uniform(12, 22)

    def place():
        return {"x": rng.uniform(0, width), "y": rng.uniform(0, depth)}

    def block():
        return {"width": rng.choice([0.5, 4, 9, 60]), "depth": rng.choice([0.5, 3, 3, 60])} | place()

    makers = [
        lambda: data.Building(height=rng.choice([1, 5, 12]), rotation=rng.choice([0, 30]), **block()),
        lambda: data.Barricade(**block()),
        lambda: data.Rubble(**block()),
        lambda: data.Crater(**place()),
        lambda: rng.choice([data.Objective, data.Crate, data.Ammunition, data.Enemy])(**place()),
        lambda: data.Zone(
            side=rng.choice(["party", "enemy"]), points=tuple(tuple(place().values()) for _ in range(3))
        ),
    ]
    return data.Board(width, depth, tuple(rng.choice(makers)() for _ in range(rng.randint(0, 10))))


def any_scenario(seed, deck=()):
    rng = Random(seed)
    profiles = tuple(_sheet(rng, f"kind{n}") for n in range(rng.randint(0, 3)))
    numbers = ("count", "objective", "rounds", "deadline")
    tasks = [
        Task(rng.choice(list(GoalKind)), **{name: rng.choice([0, 0, 1, 3]) for name in numbers})
        for _ in range(rng.randint(0, 4))
    ]
    setup = Setup(
        tuple(_sheet(rng, f"pg{n}", rng.choice(CLASSES)) for n in range(rng.randint(1, 4))),
        profiles,
        tuple(Wave(sheet.key, rng.randint(1, 3), rng.choice([1, 1, 3])) for sheet in profiles),
        tuple(_sheet(rng, f"ally{n}") for n in range(rng.randint(0, 2))),
        tuple(Goal(f"goal{n}", "", 1, primary=not n, task=task) for n, task in enumerate(tasks)),
        objectives=rng.randint(0, 3),
        crates=rng.randint(0, 2),
        deck=tuple(rng.sample(deck, min(len(deck), 6))),
        house_rules=HouseRules(
            round_limit=8,
            tactic_uses=rng.choice(["squad", "character"]),
            friendly_fire_save=rng.random() < 0.5,
            enemy_initiative=rng.choice(["profile", "unit"]),
        ),
    )
    if rng.random() < 0.3:
        setup = replace(setup, skirmish=True, followers=(_sheet(rng, "first"), _sheet(rng, "second")))
    modules = ()
    for module in rng.sample(list(MODULES), rng.choice([0, 1, 3, len(MODULES)])):
        modules += () if clash((*modules, module)) else (module,)
    setup = replace(setup, house_rules=replace(setup.house_rules, modules=modules))
    return Scenario(setup, _board(rng))
