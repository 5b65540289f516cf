from collections.abc import Callable
from typing import TypeVar

Handler = TypeVar("Handler", bound=Callable[..., object])

handlers: dict[str, Callable[..., object]] = {}


def handler(kind: str) -> Callable[[Handler], Handler]:
    """Name the function, in an app's tasks.py, that does one kind of job.

    It takes the payload as keyword arguments and runs in the transaction that marks the job done.
    """

    def register(function: Handler) -> Handler:
        if handlers.setdefault(kind, function) is not function:
            raise ValueError(f"Two handlers for {kind}")
        return function

    return register
