from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import User
from missions.archive import MissionRecord, mission_record
from missions.models import Mission
from missions.packs import files
from missions.restore import add_mission
from stratagems.imports import importing


class Imported(NamedTuple):
    added: list[Mission]
    already_there: list[str]


def export_pack(missions: Iterable[Mission]) -> bytes:
    return files.write([mission_record(mission) for mission in missions])


def _namesakes(owner: User, records: Iterable[MissionRecord]) -> list[Mission]:
    names = {record.name.strip() for record in records}
    return [one for one in Mission.objects.filter(owner=owner) if one.name in names]


def import_pack(owner: User, data: bytes) -> Imported:
    """All or nothing. A mission that the owner has, unchanged, is not added again. Raises `Refused`."""
    records = files.read(data)
    imported = Imported([], [])
    with importing(owner) as into:
        held: list[MissionRecord] = []
        for namesake in _namesakes(owner, records):
            into.rest()
            held.append(mission_record(namesake))
        for record in records:
            mark = into.mark
            mission = add_mission(into, record)
            # It is compared as it was saved, since the editors' fields tidy what was written by hand.
            if held and (saved := mission_record(mission)) in held:
                held.remove(saved)
                imported.already_there.append(mission.name)
                into.take_back(mark)
            else:
                imported.added.append(mission)
    return imported
