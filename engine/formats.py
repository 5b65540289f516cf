"""The number of the stored format, and how JSON of an older one becomes today's.

An upgrade belongs to a type, and is applied wherever that type is stored: one for `Card` reaches the library,
snapshots, archives and packs alike.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, inspect, json

FORMAT = 2

T = TypeVar("T")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

UPGRADES: defaultdict[type, dict[int, Upgrade]] = defaultdict(dict)


class NewerFormat(ValueError):
    pass


def upgrade(kind: type, since: int) -> Callable[[Upgrade], Upgrade]:
    """Marks a function that turns a `kind` of format `since` into one of the next. Put it beside the type.

    It leaves the values inside as they are, since their own upgrades come after it.
    """

    def register(function: Upgrade) -> Upgrade:
        UPGRADES[kind][since] = function
        return function

    return register


def holding(kind: Any) -> msgspec.Meta:
    """Annotates a `Raw` field with the type that it holds undecoded, so that it is upgraded too."""
    return msgspec.Meta(extra={"holds": kind})


def _subclasses(kind: type[object]) -> Iterator[type]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


_type_info = cache(inspect.type_info)


def _alternatives(info: inspect.Type) -> list[inspect.Type]:
    match info:
        case inspect.Metadata(extra={"holds": kind}):
            return _alternatives(_type_info(kind))
        case inspect.Metadata():
            return _alternatives(info.type)
        case inspect.UnionType():
            return [one for member in info.types for one in _alternatives(member)]
        case inspect.CustomType():
            return [_type_info(kind) for kind in _subclasses(info.cls)]
    return [info]


def _struct(fields: dict[str, Raw], info: inspect.StructType, since: int) -> object:
    for number, function in sorted(UPGRADES[info.cls].items()):
        if number >= since:
            fields = json.decode(json.encode(function(json.decode(json.encode(fields)))), type=dict[str, Raw])
    types = {field.encode_name: field.type for field in info.fields}
    return {name: _walk(one, types[name], since) if name in types else one for name, one in fields.items()}


def _walk(data: Raw, info: inspect.Type, since: int) -> object:
    """What does not fit its type is left as it is, for the decoder to refuse."""
    opening = bytes(memoryview(data)[:1])
    for one in _alternatives(info):
        if opening == b"[" and isinstance(one, inspect.CollectionType | inspect.TupleType):
            items = json.decode(data, type=list[Raw])
            types = one.item_types if isinstance(one, inspect.TupleType) else [one.item_type] * len(items)
            return [*(_walk(*pair, since) for pair in zip(items, types, strict=False)), *items[len(types) :]]
        if opening == b"{" and isinstance(one, inspect.DictType | inspect.StructType):
            fields = json.decode(data, type=dict[str, Raw])
            if isinstance(one, inspect.DictType):
                return {name: _walk(value, one.value_type, since) for name, value in fields.items()}
            if not one.tag_field or bytes(fields.get(one.tag_field, b"")) == json.encode(one.tag):
                return _struct(fields, one, since)
    return data


@cache
def _structs_in(kind: Any) -> set[type]:
    found: set[type] = set()
    waiting = [_type_info(kind)]
    while waiting:
        for one in _alternatives(waiting.pop()):
            if isinstance(one, inspect.StructType) and one.cls not in found:
                found.add(one.cls)
                waiting += [field.type for field in one.fields]
            elif isinstance(one, inspect.TupleType):
                waiting += one.item_types
            elif isinstance(one, inspect.CollectionType):
                waiting.append(one.item_type)
            elif isinstance(one, inspect.DictType):
                waiting.append(one.value_type)
    return found


def upgraded(data: bytes, kind: Any, since: int) -> bytes:
    """The JSON of a `kind` that was stored in format `since`, as today's format has it."""
    if since > FORMAT:
        raise NewerFormat(since)
    changed = {struct for struct, steps in UPGRADES.items() if any(number >= since for number in steps)}
    if not changed or changed.isdisjoint(_structs_in(kind)):
        return data
    return json.encode(_walk(json.decode(data, type=Raw), _type_info(kind), since))


def stored(value: object) -> dict[str, Any]:
    """What a JSON column keeps of a value: itself, and the format that it is in."""
    return {"format": FORMAT, "value": msgspec.to_builtins(value)}


def read(column: Any, kind: type[T]) -> T:
    """The value that `stored` kept. Format 1 kept it bare."""
    numbered = isinstance(column, dict) and column.keys() == {"format", "value"}
    since, value = (column["format"], column["value"]) if numbered else (1, column)
    return json.decode(upgraded(json.encode(value), kind, since), type=kind)
