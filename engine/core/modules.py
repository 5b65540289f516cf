"""Optional rules. A module is a rule that the battle holds when the house rules switch it on."""

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from engine.core.hooks import Family, rule
from engine.data.base import Data, Traits
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.data.refusals import Code, insist
from engine.data.setup import HouseRules

F = TypeVar("F")
V = TypeVar("V", int, str)


class Bearer(StrEnum):
    UNIT = "unit"
    WEAPON = "weapon"
    MISSION = "mission"
    HOUSE_RULES = "house_rules"


class Trait(Generic[V]):
    """An extra value that modules ask for: one of `values`, which for yes or no are 1 and 0.

    With `enemies_only` no PG is asked for it. An `open` one can be told from the miniature, so is no secret.
    """

    def __init__(
        self,
        name: str,
        bearer: Bearer,
        values: Iterable[V],
        default: V,
        *,
        enemies_only: bool = False,
        open: bool = False,
    ) -> None:
        self.name, self.bearer, self.enemies_only, self.open = name, bearer, enemies_only, open
        self.values: tuple[V, ...] = tuple(values)
        self.default: V = default

    def read(self, traits: Traits) -> V:
        given = (value for name, value in traits if name == self.name)
        return next((value for value in given if isinstance(value, type(self.default))), self.default)


AnyTrait = Trait[int] | Trait[str]


class Module(NamedTuple):
    id: str
    traits: tuple[AnyTrait, ...]


MODULES: dict[str, Module] = {}
# What a module shows to a seat. Like every view, it is built from what that seat may know.
VIEWS: dict[str, Callable[[Battle, Seat], Data | None]] = {}


def module(id_: str, ref: str, *traits: AnyTrait) -> str:
    MODULES[id_] = Module(id_, traits)
    return rule(id_, ref, Family.MODULE, module=id_)


def traits_of(modules: Iterable[str], bearer: Bearer) -> list[AnyTrait]:
    asked = (trait for id_ in modules for trait in MODULES[id_].traits)
    return list({trait.name: trait for trait in asked if trait.bearer == bearer}.values())


def are_valid_traits(traits: Traits, bearer: Bearer) -> bool:
    """Whether the traits are known and allowed.

    Those of modules that are off are checked too, since they are kept.
    """
    known = {trait.name: trait.values for trait in traits_of(MODULES, bearer)}
    return len(dict(traits)) == len(traits) and all(value in known.get(name, ()) for name, value in traits)


class Replaceable(Generic[F]):
    """A part of a procedure that one module at most may take over."""

    def __init__(self) -> None:
        self.handlers: dict[str, F] = {}
        _REPLACEABLE.append(self.handlers.keys())

    def by(self, id_: str) -> Callable[[F], F]:
        def register(handler: F) -> F:
            self.handlers[id_] = handler
            return handler

        return register

    def in_use(self, battle: Battle) -> F | None:
        """The handler of the module that is on, or None where the format's own way holds."""
        for id_ in battle.house_rules.modules:
            if id_ in self.handlers:
                return self.handlers[id_]
        return None


_REPLACEABLE: list[Collection[str]] = []


def clash(modules: Iterable[str]) -> tuple[str, str] | None:
    """The first two that replace the same thing."""
    pairs = combinations(dict.fromkeys(modules), 2)
    return next(((a, b) for a, b in pairs if any(a in part and b in part for part in _REPLACEABLE)), None)


def check_modules(house_rules: HouseRules) -> None:
    chosen = house_rules.modules
    insist(set(chosen) <= MODULES.keys() and len(set(chosen)) == len(chosen), Code.UNKNOWN)
    insist(not clash(chosen), Code.MODULES_CLASH)
    insist(are_valid_traits(house_rules.settings, Bearer.HOUSE_RULES), Code.BAD_VALUE)
