"""A mission's scenes, saved or not, and what the engine makes of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import prefetch_related_objects

from engine.data import scenes as played
from engine.data.goals import Goal
from engine.data.scenes import ABOUT_A_GOAL, ABOUT_AN_ENEMY, Audience, When
from missions.models import ABSENT, PRIMARY, SECONDARY_POINTS, EnemyProfile, Mission, Secondary
from missions.scenes.models import Deed, Scene

PREFETCHED = (
    "enemy",
    "secondary",
    "deeds__card",
    "deeds__secondary",
    "deeds__profile__weapons",
    "deeds__into__weapons",
)
Keys = Mapping[EnemyProfile, str]


class Written(NamedTuple):
    scene: Scene
    deeds: Sequence[Deed]


Script = Sequence[Written]


def script_of(mission: Mission) -> list[Written]:
    scenes = list(mission.scenes.all()) if mission.pk else []
    prefetch_related_objects(scenes, *PREFETCHED)
    return [Written(scene, list(scene.deeds.all())) for scene in scenes]


def deeds_in(script: Script) -> Iterator[Deed]:
    return (deed for written in script for deed in written.deeds)


def brought_by(script: Script) -> list[EnemyProfile]:
    """The profiles that its scenes put on the table."""
    arrivals = (Deed.Kind.BRING, Deed.Kind.PLAY)
    found = (deed.profile if deed.kind in arrivals else deed.into for deed in deeds_in(script))
    return list(dict.fromkeys(filter(None, found)))


def added_goals(script: Script) -> dict[Secondary, str]:
    """The secondaries that its scenes add, each with its key in battle."""
    added = dict.fromkeys(deed.secondary for deed in deeds_in(script) if deed.secondary)
    return {secondary: f"added{n}" for n, secondary in enumerate(added, 1)}


def _handout_key(scene: Scene, place: int) -> str:
    return f"{scene.key}.{place + 1}"


def _shown(script: Script) -> dict[str, Deed]:
    return {_handout_key(scene, place): deed for scene, deeds in script for place, deed in enumerate(deeds)}


def handouts_of(script: Script) -> dict[str, str]:
    """The texts that its scenes show, by key."""
    return {key: deed.text for key, deed in _shown(script).items() if deed.text}


def pictures_of(script: Script) -> dict[str, str]:
    """The tags of the pictures that go with those texts, by the same keys."""
    return {key: deed.picture for key, deed in _shown(script).items() if deed.picture}


def _key(profile: EnemyProfile | None, keys: Keys) -> str:
    return keys.get(profile, ABSENT) if profile else ""


def _cue(scene: Scene, keys: Keys, goals: Mapping[Secondary, str]) -> played.Cue:
    when, subject = When(scene.when), scene.after
    if when in ABOUT_AN_ENEMY:
        subject = _key(scene.enemy, keys)
    elif when in ABOUT_A_GOAL and not scene.any_secondary:
        subject = goals.get(scene.secondary, ABSENT) if scene.secondary else PRIMARY
    return played.Cue(when, scene.round, scene.every, scene.number, subject, scene.mark, scene.unmarked)


def _deed(deed: Deed, handout: str, keys: Keys, goals: Mapping[Secondary, str]) -> played.Deed:
    profile = _key(deed.profile, keys)
    match deed.kind:
        case Deed.Kind.SHOW:
            return played.Show(handout, deed.title, Audience(deed.to))
        case Deed.Kind.PLAY if deed.card:
            return played.PlayNamed(deed.card.to_engine(), profile)
        case Deed.Kind.BRING:
            return played.Bring(profile, deed.count)
        case Deed.Kind.AMBUSH:
            return played.Ambush(profile)
        case Deed.Kind.TRANSFORM:
            return played.Transform(profile, _key(deed.into, keys), deed.afresh)
        case Deed.Kind.ADD_GOAL if goal := deed.secondary:
            return played.AddGoal(Goal(goals[goal], goal.name, SECONDARY_POINTS, goal.text, task=goal.task))
        case Deed.Kind.SET_MARK:
            return played.SetMark(deed.mark, deed.on)
    return played.Finish(deed.won)


def to_engine(script: Script, keys: Keys) -> tuple[played.Scene, ...]:
    goals = added_goals(script)
    return tuple(
        played.Scene(
            scene.key,
            scene.name,
            _cue(scene, keys, goals),
            tuple(_deed(deed, _handout_key(scene, n), keys, goals) for n, deed in enumerate(deeds)),
        )
        for scene, deeds in script
    )


def copies_of(script: Script, mission: Mission) -> list[Written]:
    """The same scenes as new rows of a mission, with every column that is not read at its default."""
    return [
        Written(
            Scene(
                mission=mission,
                **{name: getattr(scene, name) for name in ("key", "name", "when", "mark")},
                **{
                    name: getattr(scene, name) for name, whens in Scene.READ_BY.items() if scene.when in whens
                },
                unmarked=scene.unmarked and bool(scene.mark),
            ),
            [
                Deed(
                    kind=deed.kind,
                    **{
                        name: getattr(deed, name)
                        for name, kinds in Deed.READ_BY.items()
                        if deed.kind in kinds
                    },
                )
                for deed in deeds
            ],
        )
        for scene, deeds in script
    ]


def store(script: Script, mission: Mission) -> None:
    """Replaces the mission's scenes. Needs a transaction."""
    fresh = copies_of(script, mission)
    mission.scenes.all().delete()
    for scene, deeds in fresh:
        scene.save()
        for deed in deeds:
            deed.scene = scene
    Deed.objects.bulk_create(deeds_in(fresh))
