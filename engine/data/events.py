from collections.abc import Iterable
from enum import StrEnum

from engine.data.base import Data
from engine.data.dice import Roll
from engine.data.numbers import Number
from engine.data.prompts import Purpose


class Kind(StrEnum):
    ROUND_BEGAN = "round_began"
    WENT_FIRST = "went_first"
    TURN_ENDED = "turn_ended"
    BATTLE_ENDED = "battle_ended"
    ARRIVED = "arrived"
    MOVED = "moved"
    STOPPED = "stopped"
    EVADED = "evaded"
    HELD = "held"
    CHARGE_DECLARED = "charge_declared"
    CHARGED = "charged"
    FELL_SHORT = "fell_short"
    CONSOLIDATED = "consolidated"
    ENGAGED = "engaged"
    DISENGAGED = "disengaged"
    MARKED = "marked"
    NEARED = "neared"
    MEASURED = "measured"
    ATTACK_DECLARED = "attack_declared"
    CALLED_OFF = "called_off"
    ROLLED = "rolled"
    RESULT_GIVEN = "result_given"
    DAMAGED = "damaged"
    HEALED = "healed"
    DIED = "died"
    REVEALED = "revealed"
    SHOCKED = "shocked"
    USED = "used"
    TOOK = "took"
    RELOADED = "reloaded"
    EXPIRED = "expired"
    WENT_BACK = "went_back"
    SCORED = "scored"
    GOAL_FAILED = "goal_failed"
    GOAL_REOPENED = "goal_reopened"
    HELD_GROUND = "held_ground"
    DELIVERED = "delivered"
    BROUGHT_TO_SAFETY = "brought_to_safety"
    LEFT = "left"
    DREW = "drew"
    RESHUFFLED = "reshuffled"
    CARD_PLAYED = "card_played"
    CARD_STRUCK = "card_struck"
    CARD_ENDED = "card_ended"
    CORRECTED = "corrected"
    OVERRULED = "overruled"
    # Something particular to a module, which `rule` names.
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


def standing(events: Iterable[Event]) -> list[Event]:
    """The events that still count: a re-roll that goes back to its throw strikes out what followed it."""
    kept: list[Event] = []
    for event in events:
        if event.kind == Kind.WENT_BACK and event.amount:
            del kept[-event.amount :]
        kept.append(event)
    return kept
