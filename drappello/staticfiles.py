"""Static files are served where they lie, compressed, and with no collectstatic step.

A file's address holds a digest of its top folder, as in /static/0a1b2c3d4e5f/drappello/live.js. So browsers
may keep it for good, and what it imports by a relative path is of the same version.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from starlette.middleware.gzip import GZipMiddleware

VERSIONED = re.compile(rf"{settings.STATIC_URL}([0-9a-f]{{12}})/(.+)")
FOR_GOOD = b"max-age=31536000, public, immutable"


def _roots() -> list[Path]:
    return [root for app in apps.get_app_configs() if (root := Path(app.path, "static")).is_dir()]


@cache
def _digest(top: str) -> str:
    digest = hashlib.sha256()
    for root in _roots():
        for file in sorted(filter(Path.is_file, [root / top, *(root / top).rglob("*")])):
            digest.update(file.relative_to(root).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def _version(name: str) -> str:
    return _digest(name.partition("/")[0])


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name and f"{_version(name)}/{name}")


class StaticFiles:
    def __init__(self, application: Any) -> None:
        self.application = application
        self.served = ServeStaticASGI(application, allow_all_origins=False)
        self.compressed: Any = GZipMiddleware(self.served)
        # The folder added last wins, and the app listed first should.
        for root in reversed(_roots()):
            self.served.add_files(root, prefix=settings.STATIC_URL)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        versioned = VERSIONED.fullmatch(scope["path"])
        path = settings.STATIC_URL + versioned[2] if versioned else scope["path"]
        if path not in self.served.files:
            await self.application(scope, receive, send)
            return

        async def send_for_good(message: dict[str, Any]) -> None:
            if b"cache-control" in (headers := dict(message.get("headers", ()))):
                message["headers"] = list((headers | {b"cache-control": FOR_GOOD}).items())
            await send(message)

        # A page from before an update gets the new file, but must not keep it under the old address.
        current = versioned and versioned[1] == _version(versioned[2])
        await self.compressed(scope | {"path": path}, receive, send_for_good if current else send)
