"""Notes that a phone has reached a laptop, for the page that helps when one cannot."""

import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from accounts.network import client_address, is_another_device, record_a_phone

SECONDS_BETWEEN_NOTES = 60


class NotePhones:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if settings.DATABASE_URL or settings.PUBLIC_URL:
            raise MiddlewareNotUsed
        self.get_response = get_response
        self._minute, self._seen = 0, set[str]()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        minute, address = int(time.monotonic() // SECONDS_BETWEEN_NOTES), client_address(request)
        if minute != self._minute:
            self._minute, self._seen = minute, set()
        if address not in self._seen:
            self._seen.add(address)
            if is_another_device(address):
                record_a_phone()
        return self.get_response(request)
