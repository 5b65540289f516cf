from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

Handler = TypeVar("Handler", bound=Callable[..., object])


class Queue(StrEnum):
    MAIN = "main"
    # Work that keeps a core busy. It has processes of its own, so that the main queue never waits.
    FORECASTS = "forecasts"

    @property
    def on_broker(self) -> str:
        return f"drappello.{self}"


handlers: dict[str, Callable[..., object]] = {}
not_atomic: set[str] = set()
forecast_kinds: set[str] = set()
after_failure: dict[str, Callable[..., object]] = {}


def handler(
    kind: str,
    *,
    atomic: bool = True,
    queue: Queue = Queue.MAIN,
    on_failure: Callable[..., object] | None = None,
) -> Callable[[Handler], Handler]:
    """Name the function, in an app's tasks.py, that does one kind of job.

    It takes the payload as keyword arguments and runs in the transaction that marks the job done.
    One that is not `atomic` runs before it, holding no lock, and must be harmless to repeat.
    `on_failure` takes the payload too, once the job is marked failed.
    """

    def register(function: Handler) -> Handler:
        if handlers.setdefault(kind, function) is not function:
            raise ValueError(f"Two handlers for {kind}")
        if not atomic:
            not_atomic.add(kind)
        if queue is Queue.FORECASTS:
            forecast_kinds.add(kind)
        if on_failure:
            after_failure[kind] = on_failure
        return function

    return register


def queue_of(kind: str) -> Queue:
    return Queue.FORECASTS if kind in forecast_kinds else Queue.MAIN
