"""Where a campaign's pictures are served. Each function gives another, from a tag to its address."""

from collections.abc import Callable

from django.urls import reverse

Address = Callable[[str], str]


def for_members(campaign: int) -> Address:
    return lambda tag: tag and reverse("campaign:picture", args=[campaign, tag])


def for_the_screen(token: str) -> Address:
    """The shared screen is not signed in, so its pictures go by its token."""
    return lambda tag: tag and reverse("campaign:screen_picture", args=[token, tag])
