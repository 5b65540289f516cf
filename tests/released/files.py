"""Where the files of each released format are, and what they are known to hold."""

import json
import lzma
import re
from pathlib import Path

HERE = Path(__file__).parent
# The files of these are never made again.
RELEASED = (1, 2)

ARCHIVE = "archive.json.xz"
BATTLES = "battles.json.xz"
DATABASE = "laptop.sqlite3.xz"
PACK = "pack.json.xz"
SESSIONS = "sessions.json.xz"
SHAPES = "shapes.json.xz"
STORY = "story.json.xz"

# The masters of the database, each with a campaign left at a different point.
PAUSED, RECKONING, VETERAN, MODULAR = "Niccolò", "Dell'Ombra", "T’au 🎲", '<b>6"'
# Format 1 has neither this one nor a STORY.
ALONE = "Nessuno"
PASSWORD = "a long password"
TOKEN = "drp_of-a-released-database"


def folders_with(name):
    return sorted(file.parent.name for file in HERE.glob(f"format*/{name}"))


def read(folder, name):
    return lzma.decompress((HERE / folder / name).read_bytes())


def read_json(folder, name):
    return json.loads(read(folder, name))


def unpack_database(folder, data):
    data.mkdir()
    (file := data / "drappello.sqlite3").write_bytes(read(folder, DATABASE))
    return file


def lost(old, new, path=""):
    """The paths of what `old` holds and `new` does not. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{path}/{key}") if key in new else [f"{path}/{key}"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}/{index}")
    elif old != new:
        yield path


def lost_in_a_file(old, new):
    """As `lost`, for an archive or a pack. Only its date and its numbers of format may differ."""
    stamp = re.compile(r"/exported_at|/version|/stages/\d+/battle/state/format")
    return (path for path in lost(old, new) if not stamp.fullmatch(path))
