"""After every tap each screen is drawn again, and most of what it shows is as it was."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec

from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")

MOST_REMEMBERED = 512


def remembered(draw: Callable[P, SafeString]) -> Callable[P, SafeString]:
    """For HTML that follows from frozen arguments and the language alone, so that it is never out of date."""

    def in_language(_language: str, /, *args: Any, **kwargs: Any) -> SafeString:
        return draw(*args, **kwargs)

    cached: Callable[..., SafeString] = lru_cache(MOST_REMEMBERED)(in_language)

    @wraps(draw)
    def recall(*args: P.args, **kwargs: P.kwargs) -> SafeString:
        return cached(get_language(), *args, **kwargs)

    return recall
