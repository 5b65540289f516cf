"""Every type that is stored as JSON, as a schema, and the ids that stored values name."""

import json

import msgspec

from battles.forecasts.balance import Trial
from battles.forecasts.subject import Subject
from battles.simulation.records import Game
from campaign.archive.records import Archive
from characters.drafts import Draft
from characters.history_entries import HistoryEntry
from engine.core.hooks import RULES
from engine.core.modules import MODULES
from engine.core.steps import kinds
from engine.data.battle import Battle
from engine.data.commands import Command
from engine.data.events import Event
from missions.boards.data import Board
from missions.packs.files import Pack
from skirmish.data import Plan
from skirmish.results import Result

STORED = {
    "archive": Archive,
    "battle": Battle,
    "board": Board,
    "command": Command,
    "event": Event,
    "forecast's sample": Game,
    "forecast's subject": Subject,
    "forecast's trial": Trial,
    "happening": HistoryEntry,
    "pack": Pack,
    "proposal": Draft,
    "skirmish's plan": Plan,
    "skirmish's result": Result,
}


def steps():
    """By tag. The classes that only others inherit from have none of their own."""
    return {tag: kind for tag, kind in kinds().items() if tag != kind.__name__}


def describe():
    types = STORED | {f"step {tag}": kind for tag, kind in steps().items()}
    roots, parts = msgspec.json.schema_components(
        types.values(), schema_hook=lambda _pending: {"type": "object"}, ref_template="{name}"
    )
    traits = {trait.name: trait for module in MODULES.values() for trait in module.traits}
    described = {
        "roots": dict(zip(types, roots, strict=True)),
        "parts": parts,
        "rules": list(RULES),
        "traits": {name: {"default": one.default, "enum": one.values} for name, one in traits.items()},
    }
    return json.loads(msgspec.json.encode(described))


class Comparison:
    """What the old description allows and the new one would refuse, or read otherwise.

    It goes by position and by tag, since the names of classes are not stored.
    """

    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()

    def breaks(self):
        yield from (f"rule {id_} is gone" for id_ in self.old["rules"] if id_ not in self.new["rules"])
        for section in ("roots", "traits"):
            yield from self._members(self.old[section], self.new[section], "")

    def _members(self, old, new, path):
        for name, member in old.items():
            if name not in new:
                yield f"{path}{name} is gone"
            elif "default" in member and member["default"] != new[name].get("default", ...):
                yield f"{path}{name} has another default"
            else:
                yield from self._value(member, new[name], f"{path}{name}")

    def _value(self, old, new, path):
        if "$ref" in old and "$ref" in new:
            if (pair := (old["$ref"], new["$ref"])) in self.compared:
                return
            self.compared.add(pair)
        allowed = dict(_alternatives(new, self.new["parts"]))
        for kind, one in _alternatives(old, self.old["parts"]):
            if kind in allowed:
                yield from self._alternative(one, allowed[kind], path)
            else:
                yield f"{path} can no longer be {kind}"

    def _alternative(self, old, new, path):
        added = set(new.get("required", ())) - set(old.get("required", ()))
        yield from (f"{path}.{name} is now required" for name in sorted(added))
        yield from self._members(old.get("properties", {}), new.get("properties", {}), f"{path}.")
        yield from self._members(_contents(old), _contents(new), path)


def _alternatives(schema, parts):
    """Each thing that a value may be, named by its tag, its literal value or its JSON type."""
    if "$ref" in schema:
        yield from _alternatives(parts[schema["$ref"]], parts)
    elif "anyOf" in schema:
        for one in schema["anyOf"]:
            yield from _alternatives(one, parts)
    elif "enum" in schema:
        yield from ((repr(value), {}) for value in schema["enum"])
    else:
        first = next(iter(schema.get("properties", {}).values()), {})
        tagged = len(first.get("enum", ())) == 1
        yield repr(first["enum"][0]) if tagged else schema.get("type", "anything"), schema


def _contents(schema):
    held = [*schema.get("prefixItems", ()), schema.get("items"), schema.get("additionalProperties")]
    return {f"[{index}]": one for index, one in enumerate(filter(None, held))}
