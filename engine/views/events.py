from functools import cache
from typing import Any

from msgspec.structs import replace

from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import MASTER, Seat
from engine.data.dice import Roll
from engine.data.events import OPEN_FIELDS, Event, Kind, Open
from engine.data.numbers import Number
from engine.data.prompts import Purpose
from engine.data.sheet import Sheet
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

    @property
    def id(self) -> str:
        return self.rule if self.kind is Kind.NOTED else self.kind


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


_ALL = frozenset(EventView.__struct_fields__) - {"kind", "round", "secret"}
_BLANK = (None, "", ())


@cache
def _open_fields(id_: str, unit_revealed: bool, target_revealed: bool) -> frozenset[str]:
    always, of_unit, of_target = OPEN_FIELDS.get(id_, Open())
    return frozenset(f"{always} {of_unit * unit_revealed} {of_target * target_revealed}".split())


def _fields_for(battle: Battle, seat: Seat, event: Event) -> frozenset[str]:
    if seat.master:
        # The count of events to strike out is bookkeeping.
        return _ALL - {"amount"} if event.kind == Kind.WENT_BACK else _ALL
    unit_revealed = sees(battle, seat, event.unit)
    fields = _open_fields(event.id, unit_revealed, sees(battle, seat, event.target))
    if event.kind == Kind.NOTED:
        return fields | {"rule"}
    # A charge's distance is capped by the unit's Move.
    return fields - {"amount"} if event.purpose == Purpose.CHARGE and not unit_revealed else fields


def _is_withheld(battle: Battle, seat: Seat, event: Event) -> bool:
    # What is asked of an attacker, such as whether it moved, depends on its weapon's abilities.
    if event.secret or (event.kind == Kind.MEASURED and not measures(battle, seat, event.unit)):
        return True
    if event.kind == Kind.SHOWN and event.target and event.target not in seat.units:
        return True
    named = {event.unit, event.target} & {*event.unknown}
    return bool(named or (event.units and {*event.units} <= {*event.unknown}))


def _earlier_form(battle: Battle, event: Event, key: str) -> Sheet | None:
    """The profile that a unit had at the time, if a scene has changed it since."""
    later = battle.units[key].was[event.changed.count(key) :] if battle.script and key in battle.units else ()
    return battle.profile(later[0]) if later else None


def _who_then(battle: Battle, event: Event, key: str) -> Who:
    form = _earlier_form(battle, event, key)
    return replace(who(battle, key), name=form.name) if form else who(battle, key)


def _shown(battle: Battle, seat: Seat, event: Event, field: str) -> Any:
    match field:
        case "unit" | "target":
            return _who_then(battle, event, getattr(event, field))
        case "units":
            known = (key for key in event.units if seat.master or key not in event.unknown)
            return tuple(_who_then(battle, event, key) for key in known)
        case "weapon":
            bearer = event.target if event.kind in (Kind.CARD_PLAYED, Kind.CARD_STRUCK) else event.unit
            if form := _earlier_form(battle, event, bearer):
                return next((weapon.name for weapon in form.weapons if weapon.key == event.weapon), "")
            return weapon_name(battle, MASTER, bearer, event.weapon)
        case "need":
            return visible_need(battle, seat, event.need, event.purpose, event.unit, event.target)
    return getattr(event, field)


def view_event(battle: Battle, seat: Seat, event: Event) -> EventView | None:
    """The event with the fields that this seat may see, or None if it may not know of it.

    Values count as revealed if they are in `battle`, even if that is later than the event.
    """
    if not seat.master and _is_withheld(battle, seat, event):
        return None
    given = (field for field in _fields_for(battle, seat, event) if getattr(event, field) not in _BLANK)
    fields = {field: _shown(battle, seat, event, field) for field in given}
    secret = event.secret or (event.kind == Kind.DREW and seat.master)
    return EventView(event.kind, event.round, secret=secret, **fields)
