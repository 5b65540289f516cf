from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from accounts.models import User
from engine.names import unnumbered
from jobs.imports import Import, importing
from missions.archive import MissionRecord, mission_record
from missions.models import Mission
from missions.packs import files
from missions.pictures.services import add_pictures, check_pictures
from missions.restore import add_mission


class Imported(NamedTuple):
    added: list[Mission]
    already_there: list[str]


def export_pack(missions: Iterable[Mission]) -> bytes:
    return files.write([mission_record(mission) for mission in missions])


def _namesakes(owner: User | None, records: Iterable[MissionRecord]) -> list[Mission]:
    names = {unnumbered(record.name.strip()) for record in records}
    return [one for one in Mission.objects.filter(owner=owner) if owner and unnumbered(one.name) in names]


def _unnumbered(mission: Mission) -> MissionRecord:
    return replace(mission_record(mission), name=unnumbered(mission.name))


def add_unless_held(into: Import, records: Sequence[MissionRecord]) -> Iterator[tuple[Mission, bool]]:
    """Each mission, and whether it is new. One that the owner has, unchanged, is not added again."""
    held: list[tuple[MissionRecord, Mission]] = []
    for namesake in _namesakes(into.owner, records):
        into.rest()
        held.append((_unnumbered(namesake), namesake))
    for record in records:
        mark = into.mark
        mission = add_mission(into, record)
        # It is compared as it was saved, since the editors' fields tidy what was written by hand.
        saved = _unnumbered(mission) if held else None
        if same := next((pair for pair in held if pair[0] == saved), None):
            held.remove(same)
            into.take_back(mark)
        yield (same[1], False) if same else (mission, True)


def import_pack(owner: User, data: bytes) -> Imported:
    """Adds a pack's missions to the library, all or nothing. Raises `Refused`.

    What differs from the owner's thing of the same name comes in beside it, numbered.
    """
    pack, imported = files.read(data), Imported([], [])
    for record in pack.missions:
        check_pictures(record.name, record.pictures, pack.pictures)
    with importing(owner, numbering=True) as into:
        for record, (mission, new) in zip(pack.missions, add_unless_held(into, pack.missions), strict=True):
            if new:
                imported.added.append(mission)
            else:
                imported.already_there.append(record.name.strip())
        add_pictures(into, pack.named_pictures, pack.pictures)
    return imported
