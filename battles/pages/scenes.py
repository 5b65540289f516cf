"""The regions for scenes: the texts that a seat has been shown, and what the master has to come."""

from typing import NamedTuple

from battles.pages.buttons import encode
from battles.pages.regions import Regions
from common.regions import Region
from engine.data import commands as do
from engine.views.units import Who
from rulebook.scenes import Cast, Sentence, sentence_of


class Handout(NamedTuple):
    """`fresh` in its round and the next. Any with a `reader`, or `secret`, is not for everybody."""

    id: str
    title: str
    text: str
    picture: str
    fresh: bool
    reader: Who | None
    secret: bool


class ToCome(NamedTuple):
    """`fire` is blank while the scene cannot be fired."""

    sentence: Sentence
    struck: bool
    fire: str
    strike: str


def handouts(of: Regions) -> Region:
    """The latest first."""
    view = of.view
    shown = [
        Handout(
            f"handout-{one.handout}-{one.round}-{one.reader}",
            one.title,
            of.host.handouts.get(one.handout, ""),
            of.handout_picture(one.handout),
            one.round >= view.round - 1 and one == view.shown[-1],
            view.units[one.reader].who if one.reader else None,
            view.master is not None and bool(one.secret or one.reader),
        )
        for one in reversed(view.shown)
    ]
    return of.region("handouts", handouts=shown)


def to_come(of: Regions) -> Region:
    view, scenes, lurkers = of.view, [], []
    if view.master and not view.ending:
        lurkers = [(view.units[key].who, encode(do.Reveal(unit=key))) for key in view.master.lurkers]
    if view.master and not view.ending and (script := view.master.script):
        profiles = {profile.key: profile.name for profile in view.master.profiles}
        cast = Cast.of(profiles, {goal.key: goal.name for goal in view.goals}, script.scenes)
        allowed = [option.command for option in of.options]
        scenes = [
            ToCome(
                sentence_of(scene, cast),
                struck,
                encode(fire) if (fire := do.FireScene(scene.key)) in allowed else "",
                encode(do.StrikeScene(scene.key, on=not struck)),
            )
            for scene in script.scenes
            if (struck := scene.key in script.struck) or scene in script.to_come
        ]
    return of.region("scenes", scenes=scenes, lurkers=lurkers)
