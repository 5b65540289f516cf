"""Keeping pictures, and reading them back."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from characters.restore import check_jpeg
from common.refusals import Refused
from common.validation import InvalidRecord, require
from jobs.imports import Import
from jobs.models import Job
from missions.pictures.models import TAG_LENGTH, Picture

SIDE = 1280
ENEMY_SIDE = 640
MOST_TO_AN_ACCOUNT = 1000
SWEEP = "missions.sweep_pictures"
# Longer than a browser keeps the draft of a form, which may name a picture.
KEPT_UNUSED = timedelta(days=15)


def tag_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:TAG_LENGTH]


def sweep_later(**_signal: object) -> None:
    due_at = timezone.now() + KEPT_UNUSED + timedelta(days=1)
    if Picture.objects.exists():
        Job.objects.get_or_create(kind=SWEEP, key=str(due_at.date()), defaults={"due_at": due_at})


@transaction.atomic
def keep(sender: User | None, jpeg: bytes) -> str:
    """Stores a JPEG that `common.pictures` has made, and returns its tag."""
    tag = tag_of(jpeg)
    if sender and Picture.objects.filter(senders=sender).exclude(tag=tag).count() >= MOST_TO_AN_ACCOUNT:
        raise Refused(_("An account holds %(most)s pictures at most.") % {"most": MOST_TO_AN_ACCOUNT})
    picture = Picture.objects.defer("jpeg").get_or_create(tag=tag, defaults={"jpeg": jpeg})[0]
    Picture.objects.filter(pk=picture.pk).update(sent_at=timezone.now())
    if sender:
        picture.senders.add(sender)
        sweep_later()
    return tag


def was_sent_by(user: User, tag: str) -> bool:
    return Picture.objects.filter(tag=tag, senders=user).exists()


def jpegs(tags: Iterable[str]) -> dict[str, bytes]:
    rows = Picture.objects.filter(tag__in=set(tags) - {""}).order_by("tag")
    return {tag: bytes(jpeg) for tag, jpeg in rows.values_list("tag", "jpeg")}


def response(tag: str, *, allowed: bool) -> HttpResponse:
    jpeg = jpegs([tag]).get(tag) if allowed else None
    if jpeg is None:
        raise Http404
    return HttpResponse(jpeg, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=604800"})


def check_pictures(thing: str, named: Collection[str], carried: Mapping[str, bytes]) -> None:
    """A file carries each picture that it names, so it cannot reach one that somebody else has sent."""
    what = _("Picture")
    for tag in named:
        if tag not in carried:
            raise InvalidRecord(thing, what, _("The file names a picture that it does not hold."))
        require(tag == tag_of(carried[tag]), thing, what)
        check_jpeg(carried[tag], SIDE, thing, what)


def add_pictures(into: Import, named: Iterable[str], carried: Mapping[str, bytes]) -> None:
    """Do it last. Pictures are shared, so an import that fails afterwards leaves them to the sweep."""
    for tag in sorted(named):
        into.take()
        keep(into.owner, carried[tag])
