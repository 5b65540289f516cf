"""The addresses that a campaign gives out."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.links import Link, link_to, origins
from accounts.network import last_phone
from campaign.models import Campaign


class Codes(NamedTuple):
    invitation: Link
    join: Link
    code: str
    reachable: bool
    untried: bool


def link(request: HttpRequest, name: str, *args: str) -> Link:
    return link_to(request, reverse(name, args=args))


def codes(request: HttpRequest, campaign: Campaign) -> Codes:
    origin = next(iter(origins(request)), "")
    root = origin or request.build_absolute_uri("/").removesuffix("/")
    return Codes(
        invitation=Link(root + reverse("campaign:invitation", args=[campaign.invitation])),
        join=Link(root + reverse("campaign:join")),
        code=f"{campaign.code[:3]} {campaign.code[3:]}",
        reachable=bool(origin),
        untried=not (settings.DATABASE_URL or settings.PUBLIC_URL or last_phone()),
    )
