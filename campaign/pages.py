"""What the campaign's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaign.feeds import campaign_revision
from campaign.models import Member
from characters.outings import LINE_LENGTH
from common.forms.fields import LineField
from common.pages import show_refusal
from common.refusals import Refused

M = TypeVar("M", bound=Model)


def page(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    campaign = member.campaign
    shared = {
        "member": member,
        "campaign": campaign,
        "revision": campaign_revision(campaign),
        "open_stage": campaign.stages.open().first(),
        "waiting": campaign.members.newcomers,
        "section": template.partition("/")[0],
    }
    return render(request, f"campaign/{template}.html", shared | context)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


@contextmanager
def at_field(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        show_refusal(form, refusal, field)


def out_of_date() -> Refused:
    return Refused(_("That choice is no longer there. Look at the page again."))


def number_in(request: HttpRequest, name: str) -> int:
    try:
        value: int = forms.IntegerField(min_value=0, max_value=2**31 - 1).clean(request.POST.get(name))
    except forms.ValidationError:
        raise out_of_date() from None
    return value


def one_line(text: str) -> str:
    try:
        return str(LineField(max_length=LINE_LENGTH).clean(text))
    except forms.ValidationError:
        raise Refused(_("Write one line, of %(most)s characters at most.") % {"most": LINE_LENGTH}) from None


def picked(request: HttpRequest, name: str, among: QuerySet[M]) -> M:
    """The row whose id was posted in that field."""
    row = among.filter(pk=number_in(request, name)).first()
    if row is None:
        raise out_of_date()
    return row


def picked_or_none(request: HttpRequest, name: str, among: QuerySet[M]) -> M | None:
    return picked(request, name, among) if request.POST.get(name) else None
