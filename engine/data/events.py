from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engine.data.base import Data
from engine.data.dice import Roll
from engine.data.numbers import Number
from engine.data.prompts import Purpose


class Open(NamedTuple):
    """The fields of an event that players may see, separated by spaces. Any other is the master's alone."""

    always: str = ""
    if_unit_revealed: str = ""
    if_target_revealed: str = ""


# Every kind of event: those of `Kind`, and those that modules add with `event`.
OPEN_FIELDS: dict[str, Open] = {}


def event(id_: str, open_: Open) -> str:
    """Declares a kind of event. Its wording goes in `rulebook`."""
    if id_ in OPEN_FIELDS:
        raise ValueError(f"There is already an event {id_!r}")
    OPEN_FIELDS[id_] = open_
    return id_


class Kind(StrEnum):
    def __new__(cls, value: str, open_: Open | None = None) -> "Kind":
        kind = str.__new__(cls, value)
        kind._value_ = value if open_ is None else event(value, open_)
        return kind

    ROUND_BEGAN = "round_began", Open()
    WENT_FIRST = "went_first", Open("unit")
    TURN_ENDED = "turn_ended", Open("unit")
    BATTLE_ENDED = "battle_ended", Open("rule")
    # `success` says that they were not due: a scene brought them, or they were lurking.
    ARRIVED = "arrived", Open("units rule label success")
    MOVED = "moved", Open("unit")
    STOPPED = "stopped", Open("unit target")
    EVADED = "evaded", Open("unit target", if_unit_revealed="inches")
    HELD = "held", Open("unit")
    CHARGE_DECLARED = "charge_declared", Open("unit target")
    CHARGED = "charged", Open("unit target rule")
    FELL_SHORT = "fell_short", Open("unit target")
    CONSOLIDATED = "consolidated", Open("unit target", if_unit_revealed="inches")
    ENGAGED = "engaged", Open("unit target")
    DISENGAGED = "disengaged", Open("unit target")
    MARKED = "marked", Open("unit rule label success")
    NEARED = "neared", Open("unit target success")
    MEASURED = "measured", Open("unit target rule amount")
    ATTACK_DECLARED = "attack_declared", Open("unit target weapon rule")
    CALLED_OFF = "called_off", Open("unit target")
    ROLLED = "rolled", Open("unit target purpose roll need amount rule label")
    RESULT_GIVEN = "result_given", Open("unit target purpose success rule label")
    COUNTED = "counted", Open("unit target purpose need amount left rule")
    DAMAGED = "damaged", Open("unit target slain models rule label", if_target_revealed="amount left")
    HEALED = "healed", Open("unit target label", if_target_revealed="amount left")
    DIED = "died", Open("unit")
    REVEALED = "revealed", Open("unit")
    SHOCKED = "shocked", Open("units")
    USED = "used", Open("unit target rule label")
    TOOK = "took", Open("unit target rule")
    RELOADED = "reloaded", Open("unit", if_unit_revealed="weapon")
    EXPIRED = "expired", Open("unit rule label")
    WENT_BACK = "went_back", Open("unit")
    SCORED = "scored", Open("label amount success")
    GOAL_FAILED = "goal_failed", Open("label")
    GOAL_REOPENED = "goal_reopened", Open("label")
    HELD_GROUND = "held_ground", Open("label")
    DELIVERED = "delivered", Open("unit target")
    BROUGHT_TO_SAFETY = "brought_to_safety", Open("unit target units")
    LEFT = "left", Open("unit target")
    DREW = "drew", Open()
    RESHUFFLED = "reshuffled", Open()
    # `success` says that there was no master to play it.
    CARD_PLAYED = "card_played", Open("unit target rule label success", if_target_revealed="weapon")
    # Why a deck with no master has played that card is in `rule`. An area is centred on the `target`.
    DECK_CHOSE = "deck_chose", Open("target rule amount")
    CARD_STRUCK = "card_struck", Open("target units label", if_target_revealed="weapon")
    CARD_ENDED = "card_ended", Open("label")
    CORRECTED = "corrected", Open("unit models", if_unit_revealed="weapon rule label")
    LENT = "lent", Open("unit target")
    SCENE_FIRED = "scene_fired", Open()
    SCENE_STRUCK = "scene_struck", Open()
    STORY_MARKED = "story_marked", Open()
    # The key of the handout is in `rule`. With a `target`, it is for that character's player alone.
    SHOWN = "shown", Open("target rule label")
    # `label` is the name that it had, and `success` says that it had died.
    TRANSFORMED = "transformed", Open("unit label success")
    GOAL_ADDED = "goal_added", Open("label")
    OVERRULED = "overruled", Open("rule")
    # How a module's event is stored and published: its id is in `rule`.
    NOTED = "noted"


class Event(Data, frozen=True):
    """A fact in the past tense. Units, weapons and markers are keys; `label` is a name that a user wrote."""

    kind: Kind
    round: int
    unit: str = ""
    target: str = ""
    units: tuple[str, ...] = ()
    weapon: str = ""
    rule: str = ""
    label: str = ""
    purpose: Purpose | None = None
    roll: Roll | None = None
    need: Number | None = None
    amount: int | None = None
    left: int | None = None
    slain: int = 0
    inches: float | None = None
    success: bool | None = None
    secret: bool = False
    # The numbers of the models slain or corrected, where a module tells them apart.
    models: tuple[int, ...] = ()
    # Those of its units that players did not know of when it happened.
    unknown: tuple[str, ...] = ()
    # Those of its units that a scene had changed by then, once for each change.
    changed: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """Its key in `OPEN_FIELDS`."""
        return self.rule if self.kind is Kind.NOTED else self.kind


def standing(events: Iterable[Event]) -> list[Event]:
    """The events that still count: a re-roll that goes back to its throw strikes out what followed it."""
    kept: list[Event] = []
    for event in events:
        if event.kind == Kind.WENT_BACK and event.amount:
            del kept[-event.amount :]
        kept.append(event)
    return kept
