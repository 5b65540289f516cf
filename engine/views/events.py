from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import MASTER, Seat
from engine.data.dice import Roll
from engine.data.events import Event, Kind
from engine.data.numbers import Number
from engine.data.prompts import Purpose
from engine.views.units import Who, measures, sees, weapon_name, who


class EventView(Data, frozen=True):
    """`weapon` is its name: blank for bare hands, and None if there is none to tell of."""

    kind: Kind
    round: int
    unit: Who | None = None
    target: Who | None = None
    units: tuple[Who, ...] = ()
    weapon: str | None = None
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
    models: tuple[int, ...] = ()


def visible_need(
    battle: Battle, seat: Seat, need: Number | None, purpose: Purpose | None, roller: str, other: str
) -> Number | None:
    if need is None or purpose not in (Purpose.HIT, Purpose.WOUND, Purpose.SAVE):
        return need
    if not sees(battle, seat, roller):
        return None
    if sees(battle, seat, other) or purpose == Purpose.HIT:
        return need
    return Number(need.value, need.value) if purpose == Purpose.SAVE else None


def _weapon(battle: Battle, seat: Seat, event: Event) -> str | None:
    bearer = event.target if event.kind in (Kind.CARD_PLAYED, Kind.CARD_STRUCK) else event.unit
    # Everybody sees a weapon that is used.
    return weapon_name(battle, MASTER if event.kind == Kind.ATTACK_DECLARED else seat, bearer, event.weapon)


def view_event(battle: Battle, seat: Seat, event: Event) -> EventView | None:
    """Judged by what `battle` hides, even if it is later than the event."""
    if event.secret and not seat.master:
        return None
    # What is asked of an attacker, such as whether it moved, depends on its weapon's abilities.
    if event.kind == Kind.MEASURED and not measures(battle, seat, event.unit):
        return None
    unit_seen, target_seen = sees(battle, seat, event.unit), sees(battle, seat, event.target)
    private = {Kind.DREW: not seat.master, Kind.CORRECTED: not unit_seen}.get(event.kind, False)
    told = event.kind not in (Kind.DAMAGED, Kind.HEALED) or target_seen
    # A charge's distance is capped by Movimento.
    told &= event.purpose != Purpose.CHARGE or unit_seen
    return EventView(
        kind=event.kind,
        round=event.round,
        unit=who(battle, event.unit) if event.unit else None,
        target=who(battle, event.target) if event.target else None,
        units=tuple(who(battle, key) for key in event.units),
        weapon=_weapon(battle, seat, event),
        rule="" if private else event.rule,
        label="" if private else event.label,
        purpose=event.purpose,
        roll=event.roll,
        need=visible_need(battle, seat, event.need, event.purpose, event.unit, event.target),
        amount=event.amount if told and event.kind != Kind.WENT_BACK else None,
        left=event.left if told else None,
        slain=event.slain,
        models=event.models,
        inches=event.inches if unit_seen else None,
        success=event.success,
        secret=event.secret or (event.kind == Kind.DREW and seat.master),
    )
