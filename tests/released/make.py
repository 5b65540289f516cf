"""Makes the files of the current format: `python -m tests.released.make`."""

import json
import lzma
import os
from random import Random

import django
from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.utils import translation

from battles import dice
from engine.formats import FORMAT
from tests.released import files


def contents():
    from campaign.archive.writing import archive, story_pack
    from missions.packs.services import export_pack
    from tests.released import battles, laptop, sessions, shapes

    dice.chance = Random(0)
    call_command("migrate", verbosity=0)
    campaign, story, missions = laptop.fill()
    copy = settings.DATA_DIR / "copy.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    return {
        files.DATABASE: copy.read_bytes(),
        files.ARCHIVE: archive(campaign),
        files.PACK: export_pack(missions),
        files.STORY: story_pack(story),
        files.BATTLES: json.dumps(battles.gather()).encode(),
        files.SESSIONS: json.dumps(sessions.gather()).encode(),
        files.SHAPES: json.dumps(shapes.describe()).encode(),
    }


def main():
    if FORMAT in files.RELEASED:
        raise SystemExit(f"Format {FORMAT} is released, and its files are never made again.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DRAPPELLO_TEST_ON_POSTGRES", None)
    django.setup()
    with override_settings(PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS), translation.override("it"):
        made = contents()
    (folder := files.HERE / f"format{FORMAT}").mkdir(exist_ok=True)
    for name, data in made.items():
        (folder / name).write_bytes(lzma.compress(data))


if __name__ == "__main__":
    main()
