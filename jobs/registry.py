from collections.abc import Callable
from typing import TypeVar

Handler = TypeVar("Handler", bound=Callable[..., object])

handlers: dict[str, Callable[..., object]] = {}
not_atomic: set[str] = set()


def handler(kind: str, *, atomic: bool = True) -> Callable[[Handler], Handler]:
    """Name the function, in an app's tasks.py, that does one kind of job.

    It takes the payload as keyword arguments and runs in the transaction that marks the job done.
    One that is not `atomic` runs before it, holding no lock, and must be harmless to repeat.
    """

    def register(function: Handler) -> Handler:
        if handlers.setdefault(kind, function) is not function:
            raise ValueError(f"Two handlers for {kind}")
        if not atomic:
            not_atomic.add(kind)
        return function

    return register
