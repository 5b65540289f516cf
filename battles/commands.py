"""Reading commands from what a page sends."""

import re
from itertools import takewhile
from typing import Annotated, Any

import msgspec
from django.http import QueryDict

from engine.data.commands import Arrive, Command
from engine.data.refusals import Code, Refusal
from rulebook.refusals import Why, refused

MOST_COMMANDS = 20
# With a unit's key, the name of the field that says what it does in a volley.
PLAN = "plan-"
# As a plan: the volley ends before this enemy, which keeps its turn.
STOP = "stop"
Commands = Annotated[list[Command], msgspec.Meta(min_length=1, max_length=MOST_COMMANDS)]


def _faces(text: str, sides: str) -> list[str]:
    """Faces of ordinary dice may be typed with nothing between them."""
    if re.search(r"[^0-9\s,;.]", text):
        raise Refusal(Code.BAD_FACES)
    return re.findall(r"[0-9]" if len(sides) == 1 else r"[0-9]{1,3}", text)


def _volley(plans: list[tuple[str, Any]], row: list[str]) -> dict[str, list[Any]]:
    """An enemy's plan is a command in JSON, which leaves out its unit. A blank one passes."""
    if STOP in (planned := dict(plans)).values():
        before = takewhile(lambda unit: planned.get(unit) != STOP, row)
        plans = [(unit, planned.get(unit, "")) for unit in before]
    deeds = [msgspec.json.decode(plan, type=dict[str, Any]) | {"unit": unit} for unit, plan in plans if plan]
    return {
        "attacks": [deed for deed in deeds if deed["do"] == "attack"],
        "charges": [deed for deed in deeds if deed["do"] != "attack"],
        "passes": [unit for unit, plan in plans if not plan],
    }


def _typed(data: QueryDict) -> dict[str, Any]:
    found: dict[str, Any] = {
        name: data.getlist(name) for name in ("crossing", "units", "dice") if name in data
    }
    found |= {name: data[name] for name in ("value", "profile", "count") if name in data}
    if "faces" in data:
        found["faces"] = _faces(str(data["faces"]), str(data.get("sides", "6")))
    if plans := [(name.removeprefix(PLAN), data[name]) for name in data if name.startswith(PLAN)]:
        found |= _volley(plans, data.getlist("row"))
    if "orders" in data:
        found["orders"] = [msgspec.json.decode(order) for order in data.getlist("orders")]
    return found


def _apart(first: dict[str, Any], data: QueryDict) -> dict[str, Any]:
    """The wounds that a leader loses, which are chosen beside the result's buttons."""
    chosen = [one.split() for one in data.getlist("apart") if one]
    return {"apart": chosen} if chosen and first.get("do") == "result" and first.get("success") else {}


def from_form(data: QueryDict) -> list[Command]:
    """The commands in a post. `c` holds them as JSON, and what was typed or ticked completes the first."""
    try:
        first, *rest = msgspec.json.decode(str(data["c"]), type=list[dict[str, Any]])
        commands: list[Command] = msgspec.convert(
            [first | _typed(data) | _apart(first, data), *rest], Commands, strict=False
        )
    except (KeyError, ValueError, RecursionError, msgspec.MsgspecError):
        raise refused(Why.MALFORMED) from None
    # A new sheet has a form of its own, which checks its words.
    if any(isinstance(one, Arrive) and one.sheet for one in (getattr(c, "command", c) for c in commands)):
        raise refused(Why.MALFORMED)
    return commands
