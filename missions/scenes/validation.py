"""Checking scenes that come from a file or the API, by the editor's own fields."""

import re

from django.utils.translation import gettext as _

from common.validation import at_most, clean_field, cleaned, require
from engine.data.scenes import ABOUT_AN_ENEMY, MOST_DEEDS, MOST_SCENES
from missions.models import Mission
from missions.scenes.forms import DeedForm, SceneForm
from missions.scenes.models import KEY_LENGTH, Deed, Scene
from missions.scenes.script import Script, Written, copies_of
from missions.story.validation import check_tag

_KEY = re.compile(rf"[a-z0-9_-]{{1,{KEY_LENGTH}}}")
_NEEDS = {
    Deed.Kind.PLAY.value: ("card",),
    Deed.Kind.BRING.value: ("profile",),
    Deed.Kind.TRANSFORM.value: ("profile", "into"),
    Deed.Kind.ADD_GOAL.value: ("secondary",),
}


def _clean_scene(scene: Scene) -> None:
    thing = scene.name
    for name, value in cleaned(SceneForm, thing, name=scene.name, mark=scene.mark, round=scene.round).items():
        setattr(scene, name, value)
    require(_KEY.fullmatch(scene.key), thing, "key")
    require(scene.enemy or scene.when not in ABOUT_AN_ENEMY, thing, _("Which enemy?"))


def _clean_deed(thing: str, deed: Deed) -> None:
    for name in ("title", "text", "mark", "count"):
        if deed.kind in Deed.READ_BY[name]:
            setattr(deed, name, clean_field(DeedForm.base_fields[name], thing, getattr(deed, name)))
    check_tag(thing, deed.picture)
    for name in _NEEDS.get(deed.kind, ()):
        require(getattr(deed, name), thing, name)


def clean_script(mission: Mission, script: Script) -> list[Written]:
    """The scenes as new rows of the mission. Whether it has all that they name is checked apart."""
    at_most(MOST_SCENES, len(script), mission.name, _("Scenes"))
    require(len({one.scene.key for one in script}) == len(script), mission.name, "key")
    fresh = copies_of(script, mission)
    for scene, deeds in fresh:
        _clean_scene(scene)
        require(deeds, scene.name, _("Then"))
        at_most(MOST_DEEDS, len(deeds), scene.name, _("Then"))
        for deed in deeds:
            _clean_deed(scene.name, deed)
    return fresh
