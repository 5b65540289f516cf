from collections.abc import Callable, Iterable
from typing import Annotated, Any, Generic, TypeVar, cast

from msgspec import Meta, Struct
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request

from accounts.api.inputs import Id, read

Row = TypeVar("Row")
T = TypeVar("T")


class Window(Struct):
    limit: Annotated[int, Meta(ge=1, le=200)] = 50
    offset: Id = 0


class Page(Struct, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class Pager(LimitOffsetPagination):
    def __init__(self, request: Request) -> None:
        self._asked = request
        self._window: Window = read(request.query_params.dict(), Window, strict=False)

    def get_limit(self, request: Request) -> int:
        return self._window.limit

    def get_offset(self, request: Request) -> int:
        return self._window.offset

    def page(self, rows: Iterable[Row], show: Callable[[Row], T]) -> Page[T]:
        """`rows` is a list or a queryset."""
        results = [show(row) for row in self.paginate_queryset(cast("Any", rows), self._asked) or ()]
        return Page(self.count or 0, self.get_next_link(), self.get_previous_link(), results)
