"""The laptop's backups folder: how its files are named, and what it holds."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from drappello.datafolder import BACKUPS


class Occasion(TextChoices):
    AUTOMATIC = "automatic", gettext_lazy("Made automatically")
    STAGE = "stage", gettext_lazy("After a stage")
    MIGRATION = "before-update", gettext_lazy("Before an update of Drappello")
    DELETION = "before-deletion", gettext_lazy("Before an account was deleted")
    RESTORE = "before-restore", gettext_lazy("Before a restore")
    MANUAL = "manual", gettext_lazy("Made on request")
    UPLOAD = "uploaded", gettext_lazy("Uploaded")
    DAMAGE = "damaged", gettext_lazy("A damaged database, set aside")


_TIME = "%Y-%m-%d_%H%M%S.%fZ"
_NAME = re.compile(
    rf"(?P<time>[\d_.-]+Z)(_n(?P<number>\d+))?(_s(?P<stage>\d{{1,18}}))?_(?P<occasion>{'|'.join(Occasion)})"
)


@dataclass(frozen=True)
class Backup:
    """One file in the backups folder.

    `number` gives their order, which a clock that is set back would not.
    """

    path: Path
    size: int
    made_at: datetime
    # None for a file that somebody renamed, or put there.
    occasion: Occasion | None = None
    number: int = 0
    # The id of the stage that it was made after.
    stage: int | None = None

    @property
    def when(self) -> str:
        return date_format(timezone.localtime(self.made_at), "j F Y, H:i")

    @property
    def is_of_this_database(self) -> bool:
        return self.occasion not in (Occasion.UPLOAD, Occasion.DAMAGE)


def is_laptop() -> bool:
    return not settings.DATABASE_URL


def require_laptop() -> None:
    if not is_laptop():
        raise CommandError(_("A club keeps its data in PostgreSQL: use pg_dump and pg_restore instead."))


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    path: Path = settings.DATA_DIR / BACKUPS
    return path


def read(path: Path) -> Backup:
    stat = path.stat()
    if name := _NAME.fullmatch(path.stem):
        with suppress(ValueError, OverflowError):
            made_at = timezone.localtime(datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC))
            stage = int(name["stage"]) if name["stage"] else None
            number = int(name["number"] or 0)
            return Backup(path, stat.st_size, made_at, Occasion(name["occasion"]), number, stage)
    return Backup(path, stat.st_size, datetime.fromtimestamp(stat.st_mtime, UTC))


def backups() -> list[Backup]:
    """All the backups, the latest first."""
    found = []
    for path in folder().glob("[!.]*.sqlite3"):
        # Another process may be pruning.
        with suppress(OSError):
            if path.is_file() and path.name.isprintable():
                found.append(read(path))
    return sorted(found, key=lambda backup: (backup.number, backup.made_at), reverse=True)


def latest() -> Backup | None:
    return next((backup for backup in backups() if backup.is_of_this_database), None)


def new_path(occasion: Occasion, stage: int | None = None) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    number = max((backup.number for backup in backups()), default=0) + 1
    subject = f"_s{stage}" if stage else ""
    return folder() / f"{timezone.now():{_TIME}}_n{number}{subject}_{occasion}.sqlite3"
