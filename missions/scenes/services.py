"""Changing a mission's scenes."""

from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Refused, listed
from engine.data.scenes import MOST_SCENES
from engine.data.setup import Setup
from engine.planning import lack
from missions.goals import LACKS
from missions.models import Mission
from missions.scenes.script import Script, Written, script_of, store
from missions.services import as_written, check_scenes


def table_with(mission: Mission, script: Script) -> Setup:
    waves = list(mission.waves.prefetch_related("profile__weapons"))
    return as_written(mission, waves, list(mission.allies.prefetch_related("profile__weapons")), script)


def new_key(mission: Mission, script: Script) -> str:
    """It starts from the revision, so that an old page's link never reaches a later scene."""
    taken = {written.scene.key for written in script}
    return next(f"scene{n}" for n in count(mission.revision + 1) if f"scene{n}" not in taken)


def with_scene(script: Script, new: Written) -> list[Written]:
    """It takes the place of the one with its key, or else comes last."""
    by_key = {written.scene.key: written for written in (*script, new)}
    return list(by_key.values())


@transaction.atomic
def save_script(mission: Mission, script: Script, revision: int) -> None:
    if len(script) > MOST_SCENES:
        raise Refused(_("A mission has room for %(most)s scenes at most.") % {"most": MOST_SCENES})
    table = table_with(mission, script)
    check_scenes(table)
    if lacking := lack(table.goals[0].task, table):
        reason = _("With this change the primary goal of “%(mission)s” could not be met. %(reason)s")
        raise Refused(reason % {"mission": mission, "reason": LACKS[lacking]})
    mission.save_over(revision)
    store(script, mission)


def delete_scene(mission: Mission, key: str, revision: int) -> None:
    rest = [one for one in script_of(mission) if one.scene.key != key]
    if followers := listed(scene for scene, _deeds in rest if scene.after == key):
        raise Refused(_("First change the scenes that follow this one: %(scenes)s.") % {"scenes": followers})
    save_script(mission, rest, revision)


def move_up(mission: Mission, key: str, revision: int) -> None:
    script = script_of(mission)
    for place in range(1, len(script)):
        if script[place].scene.key == key:
            script.insert(place - 1, script.pop(place))
    save_script(mission, script, revision)
