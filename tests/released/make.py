"""Makes the files of the current format: `python -m tests.released.make`."""

import json
import lzma
import os

import django
from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.utils import translation

from tests.released import files


def contents():
    from campaign.archive.writing import archive
    from missions.packs.services import export_pack
    from tests.released import battles, laptop, shapes

    call_command("migrate", verbosity=0)
    campaign, missions = laptop.fill()
    copy = settings.DATA_DIR / "copy.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    return {
        files.DATABASE: copy.read_bytes(),
        files.ARCHIVE: archive(campaign),
        files.PACK: export_pack(missions),
        files.BATTLES: json.dumps(battles.gather()).encode(),
        files.SHAPES: json.dumps(shapes.describe()).encode(),
    }


def main():
    if files.CURRENT.exists():
        raise SystemExit(f"{files.CURRENT} exists, and the files of a released format are never made again.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DRAPPELLO_TEST_ON_POSTGRES", None)
    django.setup()
    with override_settings(PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS), translation.override("it"):
        made = contents()
    files.CURRENT.mkdir()
    for name, data in made.items():
        (files.CURRENT / name).write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main()
