from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from engine.data.base import Data, Traits
from engine.data.cards import Card
from engine.data.goals import Goal
from engine.data.scenes import Scene
from engine.data.sheet import Sheet


class HouseRules(Data, frozen=True):
    enemy_initiative: Literal["profile", "unit"] = "profile"
    reroll_near_ally: bool = True
    stack_save_bonuses: bool = False
    friendly_fire_save: bool = False
    berserk_charge: Literal["sum", "best"] = "sum"
    tactic_uses: Literal["squad", "character"] = "squad"
    death_shock: Literal["battle", "next_round"] = "battle"
    prestige_when: Literal["campaign", "chapter"] = "campaign"
    round_limit: Annotated[int, Meta(ge=1, le=99)] = 20
    master_cards: Annotated[int, Meta(ge=0, le=10)] = 3
    modules: tuple[str, ...] = ()
    settings: Traits = ()


class MarkerKind(StrEnum):
    OBJECTIVE = "objective"
    CRATE = "crate"


class Marker(Data, frozen=True):
    """An objective or a crate. `taken_by` activated or opened it. `near` lists the units within 1"."""

    key: str
    kind: MarkerKind
    number: int
    taken_by: str = ""
    near: tuple[str, ...] = ()
    label: str = ""


class Wave(Data, frozen=True):
    """`count` units of a profile, which are on the table when `round` starts.

    Those that are `lurking` are unknown to players until they do anything but move, or are revealed.
    """

    profile: str
    count: int = 1
    round: int = 1
    lurking: bool = False


class Setup(Data, frozen=True):
    """All that a battle starts with.

    Of the `objectives` and `crates`, the last so many are secret until the master reveals them. `labels`
    pairs a marker's key with what the board calls it. `marks` are the campaign's, for its scenes.

    With `automatic`, enemies play their own turns, as they do in any `skirmish`. With `stand_in`, the engine
    does the rest of a master's work: it plays the deck, springs ambushes and reveals secret markers.
    """

    party: tuple[Sheet, ...]
    profiles: tuple[Sheet, ...] = ()
    waves: tuple[Wave, ...] = ()
    allies: tuple[Sheet, ...] = ()
    goals: tuple[Goal, ...] = ()
    objectives: int = 0
    crates: int = 0
    deck: tuple[Card, ...] = ()
    house_rules: HouseRules = HouseRules()
    followers: tuple[Sheet, ...] = ()
    skirmish: bool = False
    traits: Traits = ()
    secret_objectives: int = 0
    secret_crates: int = 0
    labels: tuple[tuple[str, str], ...] = ()
    scenes: tuple[Scene, ...] = ()
    marks: tuple[str, ...] = ()
    automatic: bool = False
    stand_in: bool = False
