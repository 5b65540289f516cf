"""A battle as JSON. Steps are found by their tags, never by class paths."""

from typing import Any

import msgspec

from engine import game  # noqa: F401 (every kind of step must be defined)
from engine.core.steps import Step, kinds
from engine.data.battle import Battle, Pending
from engine.formats import FORMAT, upgraded


class _Envelope(msgspec.Struct):
    format: int
    battle: msgspec.Raw


_STEPS: dict[str, type[Step]] = {}


def _step(kind: type, record: Any) -> Any:
    tag = str(record.get("step")) if kind is Pending and isinstance(record, dict) else ""
    if tag not in _STEPS:
        # A module may have been imported since the last look.
        _STEPS.update(kinds())
    if tag not in _STEPS:
        raise ValueError("unknown step")
    return msgspec.convert(record, _STEPS[tag], dec_hook=_step)


def dump(battle: Battle) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "battle": battle})


def load(data: bytes) -> Battle:
    envelope = msgspec.json.decode(data, type=_Envelope)
    stored = upgraded(bytes(envelope.battle), Battle, envelope.format)
    return msgspec.json.decode(stored, type=Battle, dec_hook=_step)
