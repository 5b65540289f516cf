"""The folder that holds all that one installation keeps."""

import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_data_folder(chosen: str) -> Path:
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("drappello", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        key = path.read_text(encoding="ascii").strip()
        if not key:
            key = secrets.token_urlsafe(50)
            path.write_text(key, encoding="ascii")
    return key
