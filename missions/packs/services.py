from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from missions.archive import MissionRecord, mission_record
from missions.models import Mission
from missions.packs import files
from missions.restore import restore_mission


class Imported(NamedTuple):
    added: list[Mission]
    already_there: list[str]


def export_pack(missions: Iterable[Mission]) -> bytes:
    return files.write([mission_record(mission) for mission in missions])


def _namesakes(owner: User, records: Iterable[MissionRecord]) -> list[MissionRecord]:
    names = {record.name.strip() for record in records}
    return [mission_record(one) for one in Mission.objects.filter(owner=owner) if one.name in names]


def import_pack(owner: User, data: bytes) -> Imported:
    """All or nothing. A mission that the owner has, unchanged, is not added again. Raises `Refused`."""
    records = files.read(data)
    imported = Imported([], [])
    with transaction.atomic():
        # On PostgreSQL this makes the two requests of a double click take turns.
        User.objects.select_for_update().get(pk=owner.pk)
        held = _namesakes(owner, records)
        for record in records:
            # It is compared as it was saved, since the editors' fields tidy what was written by hand.
            with transaction.atomic():
                mission = restore_mission(owner, record)
                if (saved := mission_record(mission)) in held:
                    held.remove(saved)
                    imported.already_there.append(mission.name)
                    transaction.set_rollback(True)
                else:
                    imported.added.append(mission)
    return imported
