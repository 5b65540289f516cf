from enum import StrEnum
from functools import cached_property
from typing import Any

from engine.data.attached import Attached
from engine.data.base import Data, Side, Traits
from engine.data.sheet import Stats, Weapon
from engine.formats import upgrade
from engine.keywords import is_among


class Model(Data, frozen=True):
    """One miniature.

    It counts the wounds lost, not those left, since full wounds can change during a battle.
    """

    stats: Stats
    lost: int = 0
    dead: bool = False
    # For modules that tell models apart: its place from the nearest, if it was given one, and its marks.
    rank: int = 0
    marks: tuple[str, ...] = ()


# The toggle that gives `Reason.ALLY`.
NEAR_ALLY = "near_ally"


class Shock(StrEnum):
    WOUNDS = "wounds"
    DEATH = "death"


class Reason(StrEnum):
    """Why a unit rolls for initiative."""

    FIRST = "first"
    ENEMY = "enemy"
    ALLY = "ally"
    OBJECTIVE = "objective"
    SHOCK = "shock"


class Reserve(StrEnum):
    """How a unit waits off the table. A readied one gets its turn, in which it may come on."""

    READIED = "readied"
    WAITING = "waiting"


class Unit(Data, frozen=True, dict=True):
    """What takes a turn. Its properties are cached, which is safe since a unit that changes is a new one."""

    key: str
    name: str
    side: Side
    profile: str
    models: tuple[Model, ...]
    weapons: tuple[Weapon, ...]
    number: int = 0
    character: bool = False
    class_: str = ""
    keywords: tuple[str, ...] = ()
    rules: tuple[Attached, ...] = ()
    initiative: int = 0
    reasons: tuple[Reason, ...] = ()
    # The result of the shock test for its class ability, while one stands.
    nerve: bool | None = None
    died_in_round: int = 0
    opportunity_round: int = 0
    left_in_round: int = 0
    traits: Traits = ()
    reserve: Reserve | None = None
    # What is added to its initiative in this round.
    lead: int = 0
    # The enemies and objectives that it was next to when it died.
    fell_beside: tuple[str, ...] = ()
    # Players do not know that it is there.
    lurking: bool = False
    class_name: str = ""
    fires_everything: bool = False
    # Its models' sets of weapons, the last to be lost first, once somebody has changed that order.
    kits: tuple[int, ...] = ()
    # The profiles that it had before a scene changed it, the first one first.
    was: tuple[str, ...] = ()

    @property
    def alive(self) -> bool:
        return not self.died_in_round

    @cached_property
    def in_play(self) -> bool:
        """Alive, and still on the board."""
        return not (self.died_in_round or self.left_in_round or self.reserve)

    @property
    def in_battle(self) -> bool:
        """On the board, or yet to come on."""
        return not (self.died_in_round or self.left_in_round)

    @property
    def takes_turns(self) -> bool:
        return not (self.died_in_round or self.left_in_round or self.reserve == Reserve.WAITING)

    @cached_property
    def living_models(self) -> list[int]:
        """Positions of the living models, in the order in which they take damage."""
        living = [i for i, model in enumerate(self.models) if not model.dead]
        return sorted(living, key=lambda i: not self.models[i].lost) if len(living) > 1 else living

    @cached_property
    def front(self) -> Model:
        if len(self.models) == 1 or not self.alive:
            return self.models[0]
        return self.models[self.living_models[0]]

    @cached_property
    def has_passing_rules(self) -> bool:
        """Whether any rule of its own, or of a weapon, lasts only until some moment."""
        on_weapons = (held for weapon in self.weapons for held in weapon.rules)
        return any(held.until for held in (*self.rules, *on_weapons))

    @cached_property
    def has_counted_weapons(self) -> bool:
        return any(weapon.count for weapon in self.weapons)

    @cached_property
    def abilities(self) -> list[Attached]:
        return [held for held in self.rules if held.ability]

    @cached_property
    def _armoury(self) -> dict[str, Weapon]:
        return {weapon.key: weapon for weapon in self.weapons}

    @cached_property
    def _rule_ids(self) -> set[str]:
        return {held.rule for held in self.rules}

    def ability_key(self, held: Attached) -> str:
        """What names one of its abilities in the whole battle. Units of one profile share it."""
        return f"{self.profile}:{held.rule}{held.key}"

    def is_or_was(self, profile: str) -> bool:
        return profile == self.profile or profile in self.was

    def find_weapon(self, key: str) -> Weapon | None:
        return self._armoury.get(key)

    def weapon(self, key: str) -> Weapon:
        return self._armoury[key]

    def has(self, rule: str) -> bool:
        return rule in self._rule_ids

    def has_keyword(self, keyword: str) -> bool:
        return is_among(keyword, self.keywords)


@upgrade(Unit, since=1)
def _key_the_personal_cards(unit: dict[str, Any]) -> dict[str, Any]:
    cards = [held for held in unit.get("rules", ()) if "card" in held]
    for number, held in enumerate(cards[1:], 2):
        held["key"] = str(number)
    return unit
