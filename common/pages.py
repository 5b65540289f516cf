"""Helpers for the views that edit a form."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.owned import Owned
from common.refusals import Refused, Stale, require_free_name

T = TypeVar("T", bound=Owned)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def way_back(request: HttpRequest, otherwise: str) -> str:
    wanted = request.GET.get("next", "")
    local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if local else otherwise


def name_is_free(form: BaseForm, thing: Owned) -> bool:
    """Whether the form's name may be the thing's. One that it has already may stay."""
    name, rows = form.cleaned_data["name"], type(thing)._default_manager.filter(owner=thing.owner_id)
    try:
        if not rows.filter(pk=thing.pk, name=name).exists():
            require_free_name(name, rows.exclude(pk=thing.pk).values_list("name", flat=True))
    except Refused as refusal:
        form.add_error("name", str(refusal))
        return False
    return True


def show_refusal(form: BaseForm, refusal: Refused, field: str | None = None) -> None:
    """Adds a refusal to a form's errors. That of a stale form has a link to open it again."""
    link = '{} <a href="">{}</a>'
    form.add_error(
        field, format_html(link, refusal, _("Open it again")) if isinstance(refusal, Stale) else str(refusal)
    )


def say_saved(request: HttpRequest, thing: object) -> None:
    messages.success(request, _("“%(name)s” is saved.") % {"name": thing})


def saved(request: HttpRequest, form: BaseForm, save: Callable[[], object]) -> bool:
    """Saves, and returns whether that worked. A refusal shows on the form, which keeps what was typed."""
    try:
        thing = save()
    except Refused as refusal:
        show_refusal(form, refusal)
        return False
    say_saved(request, thing)
    return True


def delete(request: HttpRequest, thing: T, service: Callable[[T], None]) -> None:
    try:
        service(thing)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("“%(name)s” is deleted.") % {"name": thing})
