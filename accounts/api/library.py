"""The API of a master's library: the same five operations for each kind of thing."""

from collections.abc import Callable
from types import GenericAlias
from typing import Any, Self, TypeVar

from django.urls import URLPattern
from msgspec.structs import replace
from rest_framework.request import Request

from accounts.access import master, owned
from accounts.api.endpoints import Endpoint, route
from accounts.api.inputs import Body, Id
from accounts.api.paging import Page, Pager
from accounts.models import User
from accounts.veils import library_of
from common.owned import Owned


class Stored(Body, kw_only=True):
    """`id` is ignored when sent. A `PUT` needs the `revision` that was read."""

    id: Id = 0
    revision: Id = 0

    def renamed(self, rename: Callable[[str], str]) -> Self:
        return replace(self, name=rename(self.name))  # type: ignore[attr-defined]


T = TypeVar("T", bound=Owned)
S = TypeVar("S", bound=Stored)


def library_routes(
    plural: str,
    singular: str,
    model: type[T],
    shape: type[S],
    show: Callable[[T], S],
    save: Callable[[T, S], T],
    delete: Callable[[T], None],
    *related: str,
) -> list[URLPattern]:
    """The routes that list, create, read, replace and delete one model.

    `related` is all that `show` reads of other tables, so that a list makes a fixed number of queries.
    """

    def find(request: Request, pk: int | None = None) -> T:
        return owned(request, model, pk)

    def listing(owner: User, pager: Pager) -> Page[S]:
        rows = library_of(owner, model).order_by("pk")
        return pager.page(rows.prefetch_related(*related), show)

    def write(thing: T, body: S) -> S:
        return show(save(thing, body.renamed(thing.free_name)))

    written: dict[str, Any] = {"body": shape, "return": shape}
    paged = {"pager": Pager, "return": GenericAlias(Page, shape)}
    return [
        route(
            f"{plural}/",
            plural,
            get=Endpoint(f"list_{plural}", master, listing, paged),
            post=Endpoint(f"create_{singular}", find, write, written, 201),
        ),
        route(
            f"{plural}/<int:pk>/",
            singular,
            get=Endpoint(f"read_{singular}", find, show, {"return": shape}),
            put=Endpoint(f"replace_{singular}", find, write, written),
            delete=Endpoint(f"delete_{singular}", find, delete, {"return": None}, 204),
        ),
    ]
