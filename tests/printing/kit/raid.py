"""A mission with one of each secret, in place of a campaign's first."""

from missions.boards.data import (
    Ammunition,
    Barricade,
    Board,
    Building,
    Crate,
    Crater,
    Objective,
    Rubble,
    encode,
)
from missions.models import Ally, EnemyProfile, Mission, Wave
from missions.scenes.models import Deed, Scene

OPEN = (
    Objective(x=5, y=5, label="Pump"),
    Crate(x=9, y=5),
    Ammunition(x=12, y=5),
    Building(x=15, y=9, width=6, depth=4, height=5, label="Mill"),
    Barricade(x=20, y=9, rotation=45),
    Crater(x=24, y=9, diameter=3),
)


def profile(owner, name, models=1, wounds=1):
    copy = EnemyProfile.objects.first()
    copy.pk, copy.starter_key = None, ""
    copy.owner, copy.name, copy.unit_size, copy.wounds = owner, name, models, wounds
    copy.save()
    return copy


def raid(world, word="Hidden", count=1):
    """The word and the count change its secrets, and nothing else."""
    mission = world.planned(1).mission
    for rows in (mission.scenes, mission.waves, mission.allies):
        rows.all().delete()
    owner = mission.owner
    guards, chief = profile(owner, "Guards", 3, wounds=count), profile(owner, "Chief", wounds=count + 4)
    Wave.objects.create(mission=mission, profile=profile(owner, f"{word} cat"), count=count, lurking=True)
    Wave.objects.create(mission=mission, profile=guards, count=2)
    Wave.objects.create(mission=mission, profile=chief)
    Wave.objects.create(mission=mission, profile=profile(owner, f"{word} dog", count), round=count + 1)
    Ally.objects.create(mission=mission, profile=profile(owner, "Guide"), name="Ugo")
    scene = Scene.objects.create(mission=mission, key="end", name=f"{word} scene", when="dies", enemy=chief)
    Deed.objects.create(scene=scene, kind="bring", profile=profile(owner, f"{word} owl"), count=count)
    Deed.objects.create(scene=scene, kind="transform", profile=chief, into=profile(owner, f"{word} ghost"))
    secret = (
        *[Objective(x=3, y=3, label=f"{word} lever", secret=True)] * count,
        Rubble(x=3, y=9, width=count + 1, label=f"{word} pit", secret=True),
        *[Ammunition(x=3, y=12, secret=True)] * count,
    )
    board = encode(Board(30, 22, (*secret, *OPEN)))
    Mission.objects.filter(pk=mission.pk).update(
        board=board, objectives=1 + count, crates=1, written_for=0, deck=None, task_data={}, quarry=None
    )
    return world.planned(1)
