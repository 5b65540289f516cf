"""Live pages as named regions, of which a page that is already open gets only those that it lacks.

A region is a template and the plain value that it is drawn from. It can show nothing else, so the hash of the
two and the language is its identity: equal regions are drawn once, whoever asks, and are never stale.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Container, Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template import Context, Engine
from django.utils.functional import Promise
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

# The hashes of the regions that a page holds, separated by spaces.
HEADER = "Live-Regions"

drawn = LocMemCache("regions", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 600}})

# These differ with each request, so they are filled in on the way out. Escaped text can never look like them.
_BLANKS = {"csrf_token": mark_safe("<token>"), "revision": mark_safe("<revision>")}
_STUB = re.compile(r'<template data-region="([^"]*)"></template>')
_FIRST_TAG = re.compile(r"<\w+")


class Region:
    """Its template has one element at the top, or none. Regions within its value are drawn apart from it."""

    def __init__(self, name: str, template: str, /, **value: Any) -> None:
        self.name, self.template, self.value = escape(name), template, value
        self.children: list[Region] = []
        content = msgspec.msgpack.encode((name, template, get_language(), value), enc_hook=self._plain)
        self.identity = urlsafe_b64encode(blake2b(content, digest_size=18).digest()).decode()
        self.hash = self.identity[:8]

    def _plain(self, value: object) -> object:
        if isinstance(value, Region):
            self.children.append(value)
            return str(value).encode()
        if isinstance(value, str | Promise):
            return str(value).encode()
        if isinstance(value, range):
            return list(value)
        raise TypeError(f"A region is drawn from plain data, and not from {type(value)}")

    def __str__(self) -> SafeString:
        """What stands for it in its parent."""
        return mark_safe(f'<template data-region="{self.name}"></template>')

    def __iter__(self) -> Iterator["Region"]:
        """Itself, and then all those within it."""
        yield self
        for child in self.children:
            yield from child

    def html(self) -> str:
        """With a stub for each region within it."""
        html: str | None = drawn.get(self.identity)
        if html is None:
            context = Context(self.value | _BLANKS, use_l10n=False)
            html = Engine.get_default().get_template(self.template).render(context).strip()
            marks = f' data-region="{self.name}" data-hash="{self.hash}"'
            html = _FIRST_TAG.sub(lambda tag: tag[0] + marks, html or "<template></template>", count=1)
            drawn.set(self.identity, html)
        return html

    def whole(self) -> str:
        within: dict[str, Region] = {child.name: child for child in self.children}
        return _STUB.sub(lambda stub: within[stub[1]].whole(), self.html()) if within else self.html()

    def changes(self, held: Container[str]) -> str:
        """The regions that are not held, each before those within it."""
        return "".join(region.html() for region in self if region.hash not in held)


class Live(NamedTuple):
    """The feed that a page follows, the revision that it shows, and any address that it should leave for."""

    feed: str
    revision: object
    go: str = ""


def _with_token(request: HttpRequest, html: str) -> str:
    blank = _BLANKS["csrf_token"]
    return html.replace(blank, get_token(request)) if blank in html else html


def embedded(request: HttpRequest, region: Region) -> SafeString:
    """For a page that is sent whole, so that a costly part of it is drawn only when it changes."""
    return mark_safe(_with_token(request, region.whole()))


def live_page(
    request: HttpRequest, template: str, screen: Region, live: Live, status: int = 200, **context: Any
) -> HttpResponse:
    """The whole page, with `screen` in it, or only the changes if the request says what it holds."""
    held = set(request.headers.get(HEADER, "").split())
    html = screen.changes(held) if held else screen.whole()
    html = _with_token(request, html).replace(_BLANKS["revision"], escape(live.revision))
    context |= {"live": live, "screen": mark_safe(html)}
    return render(request, "common/changes.html" if held else template, context, status=status)
