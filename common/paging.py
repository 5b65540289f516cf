"""Cutting a long list into pages for a browser, or into parts for a printer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Paginator
from django.http import QueryDict

T = TypeVar("T")


def chunks(items: Iterable[T], weigh: Callable[[T], int], most: int, multiple: int = 1) -> list[list[T]]:
    """Cuts items into lists that weigh `most` at most, at a `multiple` where possible.

    A heavier item goes alone.
    """
    found: list[list[T]] = [[]]
    weight = 0
    for item in items:
        weight += weigh(item)
        if weight > most and (last := found[-1]):
            cut = len(last) // multiple * multiple or len(last)
            found[-1:] = last[:cut], last[cut:]
            weight = sum(map(weigh, [*found[-1], item]))
        found[-1].append(item)
    return found


class Page(NamedTuple):
    """For `common/pages.html`. `links` are numbers with their addresses, and None for a gap in them."""

    items: Sequence[Any]
    number: int
    links: Sequence[tuple[int | None, str]]


def page_of(asked: QueryDict, items: Iterable[Any], to_a_page: int, parameter: str = "page") -> Page:
    """The page that the query asks for or, with a number out of range, the first or the last."""
    paginator = Paginator(list(items), to_a_page)
    page = paginator.get_page(asked.get(parameter))

    def address(number: object) -> str:
        query = asked.copy()
        query[parameter] = str(number)
        return f"?{query.urlencode()}"

    numbers = paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    links = [(number, address(number)) if isinstance(number, int) else (None, "") for number in numbers]
    return Page(list(page), page.number, links)
