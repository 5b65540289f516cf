"""From the scenes in a mission's record back to rows."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.validation import require
from engine.data import scenes as played
from engine.data.cards import Card as PlayedCard
from engine.data.goals import Goal
from engine.data.scenes import ABOUT_A_GOAL, ABOUT_AN_ENEMY, When
from missions.models import PRIMARY, EnemyProfile, Secondary
from missions.scenes.models import Deed, Scene
from missions.scenes.script import Written
from stratagems.models import Card


class Restored(NamedTuple):
    """The rows for what a record's scenes name, or the ways to add them."""

    profiles: Mapping[str, EnemyProfile]
    handouts: Mapping[str, str]
    pictures: Mapping[str, str]
    card: Callable[[PlayedCard], Card]
    secondary: Callable[[Goal], Secondary]


def _deed(deed: played.Deed, rows: Restored, goals: Mapping[str, Secondary]) -> Deed:
    row = Deed(kind=str(deed.__struct_config__.tag), profile=rows.profiles.get(getattr(deed, "profile", "")))
    match deed:
        case played.Show():
            row.to, row.title, row.text = deed.to.value, deed.title, rows.handouts.get(deed.handout, "")
            row.picture = rows.pictures.get(deed.handout, "")
        case played.PlayNamed():
            row.card = rows.card(deed.card)
        case played.Bring():
            row.count = deed.count
        case played.Transform():
            row.into, row.afresh = rows.profiles.get(deed.into), deed.afresh
        case played.AddGoal():
            row.secondary = goals[deed.goal.key]
        case played.SetMark():
            row.mark, row.on = deed.mark, deed.on
        case played.Finish():
            row.won = deed.won
    return row


def _scene(scene: played.Scene, rows: Restored, goals: Mapping[str, Secondary]) -> Scene:
    cue = scene.cue
    require(
        cue.when not in ABOUT_A_GOAL or cue.subject in ("", PRIMARY, *goals), scene.name, _("Which goal?")
    )
    return Scene(
        key=scene.key,
        name=scene.name,
        when=cue.when.value,
        enemy=rows.profiles.get(cue.subject) if cue.when in ABOUT_AN_ENEMY else None,
        secondary=goals.get(cue.subject),
        any_secondary=not cue.subject,
        after=cue.subject if cue.when == When.AFTER else "",
        **{name: getattr(cue, name) for name in ("round", "every", "number", "mark", "unmarked")},
    )


def script_from(scenes: tuple[played.Scene, ...], rows: Restored) -> list[Written]:
    added = (deed.goal for scene in scenes for deed in scene.deeds if isinstance(deed, played.AddGoal))
    goals = {key: rows.secondary(goal) for key, goal in {goal.key: goal for goal in added}.items()}
    return [
        Written(_scene(scene, rows, goals), [_deed(deed, rows, goals) for deed in scene.deeds])
        for scene in scenes
    ]
