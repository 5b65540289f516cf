"""A battle as JSON. Steps are found by their tags, never by class paths."""

from functools import cache
from typing import Any

import msgspec

from engine import game  # noqa: F401 (every kind of step must be defined)
from engine.core.steps import Step, kinds
from engine.data.battle import Battle, Pending
from engine.formats import FORMAT, upgraded


class _Envelope(msgspec.Struct):
    format: int
    battle: msgspec.Raw


@cache
def _steps() -> dict[str, type[Step]]:
    return kinds()


def _step(kind: type, record: Any) -> Any:
    if kind is not Pending or not isinstance(record, dict) or record.get("step") not in _steps():
        raise ValueError("unknown step")
    return msgspec.convert(record, _steps()[record["step"]], dec_hook=_step)


def dump(battle: Battle) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "battle": battle})


def load(data: bytes) -> Battle:
    envelope = msgspec.json.decode(data, type=_Envelope)
    stored = upgraded(bytes(envelope.battle), Battle, envelope.format)
    return msgspec.json.decode(stored, type=Battle, dec_hook=_step)
