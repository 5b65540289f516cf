"""The folder that holds all that one installation keeps."""

import errno
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from drappello.environment import translate as _

DATABASE = "drappello.sqlite3"
BACKUPS = "backups"
KEY = "secret-key"


def open_data_folder(chosen: str) -> Path:
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("drappello", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    # The folder itself may be one that the user shares, so only what Drappello keeps there is closed.
    for pattern in (f"{DATABASE}*", KEY, BACKUPS, f"{BACKUPS}/*.sqlite3*"):
        for path in folder.glob(pattern):
            _make_private(path)
    return folder


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    message = _(
        "Cannot write to the data folder %(folder)s: %(reason)s. "
        "Give this user permission to write to it and its files, or name another in DRAPPELLO_DATA."
    )
    return ImproperlyConfigured(message % {"folder": folder, "reason": error.strerror})


def _make_private(path: Path) -> None:
    # Some disks, such as a USB stick, have no permissions.
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & 0o700)


def create_private(path: Path) -> None:
    """An empty file that only this user can read, unless the file is there already."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def database_file(folder: Path) -> Path:
    """The database's path. It creates the file, since SQLite would let everybody read it."""
    try:
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        create_private(folder / DATABASE)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder / DATABASE


def move_into_place(finished: Path, path: Path) -> None:
    """Renames a file, so that after a power cut `path` is either whole or as it was."""
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
    # Windows cannot open a folder, and some file systems cannot flush one.
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, text: str) -> None:
    partial = path.with_name(f"{path.name}.partial")
    create_private(partial)
    partial.write_text(text, encoding="ascii")
    move_into_place(partial, path)


def is_strong(key: str) -> bool:
    return len(key) >= 50 and len(set(key)) >= 5


def secret_key(folder: Path) -> str:
    path = folder / KEY
    try:
        with FileLock(folder / f"{KEY}.lock"):
            if not (path.exists() and path.read_bytes().strip()):
                write_whole(path, secrets.token_urlsafe(50))
            key = path.read_bytes().strip().decode("latin-1")
    except OSError as error:
        raise _unusable(folder, error) from error
    if not (key.isascii() and key.isprintable() and is_strong(key)):
        message = _(
            "The file %(file)s is damaged. Delete it and start again: "
            "no campaign is lost, and whoever has a password signs in once more."
        )
        raise ImproperlyConfigured(message % {"file": path})
    return key
