from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from accounts.models import User
from engine.names import unnumbered
from jobs.imports import importing
from missions.archive import MissionRecord, mission_record
from missions.models import Mission
from missions.packs import files
from missions.restore import add_mission


class Imported(NamedTuple):
    added: list[Mission]
    already_there: list[str]


def export_pack(missions: Iterable[Mission]) -> bytes:
    return files.write([mission_record(mission) for mission in missions])


def _namesakes(owner: User, records: Iterable[MissionRecord]) -> list[Mission]:
    names = {unnumbered(record.name.strip()) for record in records}
    return [one for one in Mission.objects.filter(owner=owner) if unnumbered(one.name) in names]


def _unnumbered(mission: Mission) -> MissionRecord:
    return replace(mission_record(mission), name=unnumbered(mission.name))


def import_pack(owner: User, data: bytes) -> Imported:
    """Adds a pack's missions to the library.

    All or nothing. A mission that the owner has, unchanged, is not added again. Raises `Refused`. What
    differs from the owner's thing of the same name comes in beside it, numbered.
    """
    records = files.read(data)
    imported = Imported([], [])
    with importing(owner, numbering=True) as into:
        held: list[MissionRecord] = []
        for namesake in _namesakes(owner, records):
            into.rest()
            held.append(_unnumbered(namesake))
        for record in records:
            mark = into.mark
            mission = add_mission(into, record)
            # It is compared as it was saved, since the editors' fields tidy what was written by hand.
            if held and (saved := _unnumbered(mission)) in held:
                held.remove(saved)
                imported.already_there.append(record.name.strip())
                into.take_back(mark)
            else:
                imported.added.append(mission)
    return imported
