"""A scene as a sentence: when this happens, these things."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.data.goals import Goal
from engine.data.scenes import (
    AddGoal,
    Ambush,
    Audience,
    Bring,
    Cue,
    Deed,
    Finish,
    PlayNamed,
    Scene,
    SetMark,
    Show,
    Transform,
    When,
)
from engine.data.setup import Setup


class Cast(NamedTuple):
    """The names of all that a battle's scenes refer to, by key."""

    profiles: Mapping[str, str]
    goals: Mapping[str, str]
    scenes: Mapping[str, str]

    @classmethod
    def of(cls, profiles: Mapping[str, str], goals: Mapping[str, str], scenes: Iterable[Scene]) -> "Cast":
        scenes = list(scenes)
        added: list[Goal] = [deed.goal for one in scenes for deed in one.deeds if isinstance(deed, AddGoal)]
        named = {goal.key: goal.name for goal in added}
        return cls(profiles, {**named, **goals}, {scene.key: scene.name for scene in scenes})

    def enemy(self, key: str) -> str:
        return self.profiles.get(key, "?")


def _round(cue: Cue) -> str:
    if cue.when == When.ROUND_ENDS:
        first = _("At the end of round %(round)s")
    else:
        first = _("When the battle begins") if cue.round == 1 else _("At the start of round %(round)s")
    again = (
        ngettext(", and then every round", ", and then every %(count)s rounds", cue.every)
        if cue.every
        else ""
    )
    return (first + again) % {"round": cue.round, "count": cue.every}


def _occasion(cue: Cue, cast: Cast) -> str:
    number, subject = cue.number, cue.subject
    match cue.when:
        case When.ROUND_BEGINS | When.ROUND_ENDS:
            return _round(cue)
        case When.ACTIVATED:
            text = (
                _("When objective %(number)s is activated") if number else _("When an objective is activated")
            )
        case When.OPENED:
            text = _("When crate %(number)s is opened") if number else _("When a crate is opened")
        case When.REVEALED:
            text = _("When the values of %(enemy)s are revealed")
        case When.WOUNDED:
            text = (
                _("When %(enemy)s is down to %(number)s wounds")
                if number
                else _("When %(enemy)s is down to half wounds")
            )
        case When.DIES:
            text = _("When %(enemy)s falls")
        case When.NO_ENEMY:
            text = _("When no enemy is left")
        case When.CHARACTER_DIES:
            text = _("When a character falls")
        case When.GOAL_DONE:
            text = _("When “%(goal)s” is achieved") if subject else _("When a secondary is achieved")
        case When.GOAL_FAILED:
            text = _("When “%(goal)s” is failed") if subject else _("When a secondary is failed")
        case When.AFTER if number:
            text = ngettext(
                "%(number)s round after “%(scene)s”", "%(number)s rounds after “%(scene)s”", number
            )
        case When.AFTER:
            text = _("Straight after “%(scene)s”")
        case When.MASTER:
            text = _("When the master fires it")
    named = {"goal": cast.goals.get(subject, "?"), "scene": cast.scenes.get(subject, "?")}
    return text % {"number": number, "enemy": cast.enemy(subject), **named}


def describe_cue(cue: Cue, cast: Cast) -> str:
    words = {"when": _occasion(cue, cast), "mark": cue.mark}
    if not cue.mark:
        return words["when"]
    return (
        _("%(when)s, unless “%(mark)s” holds") if cue.unmarked else _("%(when)s, if “%(mark)s” holds")
    ) % words


def _reading(deed: Show) -> str:
    return {
        Audience.EVERYONE: _("Everybody reads “%(title)s”"),
        Audience.MASTER: _("The master alone reads “%(title)s”"),
        Audience.CAUSE: _("The player who set it off reads “%(title)s” in secret"),
        Audience.CHOSEN: _("A player whom the master picks reads “%(title)s” in secret"),
    }[deed.to] % {"title": deed.title}


def describe_deed(deed: Deed, cast: Cast) -> str:
    match deed:
        case Show():
            return _reading(deed)
        case PlayNamed(card, profile):
            text = _("“%(card)s” is played, with %(enemy)s") if card.reinforces else _("“%(card)s” is played")
            return text % {"card": card.name, "enemy": cast.enemy(profile)}
        case Bring(profile, count):
            return _("Joining the battle: %(count)s × %(enemy)s") % {
                "count": count,
                "enemy": cast.enemy(profile),
            }
        case Ambush(profile):
            text = _("Out of hiding: %(enemy)s") if profile else _("All the lurkers come out of hiding")
            return text % {"enemy": cast.enemy(profile)}
        case Transform(profile, into, afresh):
            whole = _("%(enemy)s turns into %(into)s, at full wounds")
            text = whole if afresh else _("%(enemy)s turns into %(into)s, and keeps its damage")
            return text % {"enemy": cast.enemy(profile), "into": cast.enemy(into)}
        case AddGoal(goal):
            return _("A new goal: %(label)s") % {"label": goal.name}
        case SetMark(mark, on):
            return (_("From now on “%(mark)s” holds") if on else _("“%(mark)s” no longer holds")) % {
                "mark": mark
            }
        case Finish(won):
            return _("The battle ends in victory") if won else _("The battle ends as it stands")


class Sentence(NamedTuple):
    key: str
    name: str
    when: str
    then: list[str]


def sentence_of(scene: Scene, cast: Cast) -> Sentence:
    deeds = [describe_deed(deed, cast) for deed in scene.in_order]
    return Sentence(scene.key, scene.name, describe_cue(scene.cue, cast), deeds)


def sentences_of(setup: Setup) -> list[Sentence]:
    profiles = {sheet.key: sheet.name for sheet in setup.profiles}
    cast = Cast.of(profiles, {goal.key: goal.name for goal in setup.goals}, setup.scenes)
    return [sentence_of(scene, cast) for scene in setup.scenes]
