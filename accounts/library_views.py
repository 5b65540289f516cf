"""The views that copy and delete a thing in a master's library."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import owned
from common.owned import Owned
from common.pages import delete
from common.refusals import Refused

T = TypeVar("T", bound=Owned)
View = Callable[[HttpRequest, int], HttpResponse]


def copy_view(model: type[T], copy: Callable[[T], T], editor: str) -> View:
    """It goes on to the copy's `editor`, which is a URL's name."""

    def view(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            pk = copy(owned(request, model, pk)).pk
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(editor, pk)

    return require_POST(view)


def delete_view(model: type[T], service: Callable[[T], None], index: str) -> View:
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        delete(request, owned(request, model, pk), service)
        return redirect(index)

    return require_POST(view)
