"""How a service says no."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from engine.names import is_taken


class Refused(Exception):
    """Nothing was changed. The message is for the person who asked, in their language.

    `code` is what the API calls it.
    """

    def __init__(self, message: object, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This was changed somewhere else while you were editing, so nothing was saved. "
                "Open it again to see the newer version."
            ),
            "stale",
        )


def require_free_name(name: str, taken: Iterable[str]) -> None:
    """Refuses a typed or picked name that is taken. What is copied or imported is numbered instead."""
    if is_taken(name, taken):
        raise Refused(_("The name “%(name)s” is already taken here. Choose another.") % {"name": name})


def listed(things: Iterable[object]) -> str:
    return ", ".join(dict.fromkeys(map(str, things)))
