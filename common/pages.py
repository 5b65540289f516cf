"""What the library's pages share. They are for masters, each with their own things; others get a 404."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models import User
from common.owned import Owned, Refused, Stale, require_free_name

T = TypeVar("T", bound=Owned)

_sharing: list[Callable[[User, Owned], bool]] = []


def master(request: HttpRequest) -> User:
    if not isinstance(request.user, User) or request.user.is_guest:
        raise Http404
    return request.user


def owned(request: HttpRequest, model: type[T], pk: int | None) -> T:
    """One of the master's things or, with no `pk`, a new one."""
    owner = master(request)
    return model(owner=owner) if pk is None else get_object_or_404(model, owner=owner, pk=pk)


def share(rule: Callable[[User, Owned], bool]) -> None:
    """For a higher app to say who else may edit a thing. Only its owner can copy or delete it."""
    _sharing.append(rule)


def editable(request: HttpRequest, model: type[T], pk: int | None) -> T:
    """As `owned`, or a thing that is shared with the master."""
    user = master(request)
    thing = model(owner=user) if pk is None else get_object_or_404(model, pk=pk)
    if thing.owner_id != user.pk and not any(rule(user, thing) for rule in _sharing):
        raise Http404
    return thing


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
    """Reloading would only send a stale form again, so that refusal has a link."""
    link = '{} <a href="">{}</a>'
    form.add_error(
        field, format_html(link, refusal, _("Open it again")) if isinstance(refusal, Stale) else str(refusal)
    )


def saved(request: HttpRequest, form: BaseForm, save: Callable[[], object]) -> bool:
    """A refusal shows on the form, which keeps what was typed."""
    try:
        thing = save()
    except Refused as refusal:
        show_refusal(form, refusal)
        return False
    messages.success(request, _("“%(name)s” is saved.") % {"name": thing})
    return True


def delete(request: HttpRequest, thing: T, service: Callable[[T], None]) -> None:
    try:
        service(thing)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("“%(name)s” is deleted.") % {"name": thing})
