"""Request keys: a write that is sent again gets its first answer, and acts once."""

import hashlib
import re
import zlib
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from accounts.api.inputs import invalid
from accounts.models import Receipt

HEADER = "Idempotency-Key"
KEY = "^[!-~]{1,64}$"
KEPT_FOR = timedelta(days=1)


class KeyReused(APIException):
    status_code = 409
    default_code = "key_reused"


@transaction.atomic
def once(request: Request, sent: object, write: Callable[[], bytes]) -> bytes:
    """Runs a write, or returns the answer that its key already has.

    A refusal rolls the receipt back with all else, so its key can be used again.
    """
    key = request.headers.get(HEADER)
    if key is None:
        return write()
    if not re.fullmatch(KEY, key):
        raise invalid(HEADER, _("A request key is 1 to 64 printable ASCII characters, with no spaces."))
    asked = msgspec.json.encode([request.method, request.path, sent], order="sorted")
    fingerprint = hashlib.sha256(asked).hexdigest()
    Receipt.objects.filter(user=request.user.pk, created_at__lt=timezone.now() - KEPT_FOR).delete()
    # On PostgreSQL a twin request waits here, on the unique key, until this one has ended.
    receipt, new = Receipt.objects.get_or_create(
        user=request.user, key=key, defaults={"fingerprint": fingerprint}
    )
    if receipt.fingerprint != fingerprint:
        raise KeyReused(_("That request key has been used for a different request."))
    if new:
        receipt.answer = zlib.compress(write())
        receipt.save()
    return zlib.decompress(receipt.answer)
