"""A mission with a scene of every kind."""

from engine.data.scenes import Audience, When
from missions.models import EnemyProfile, Secondary
from missions.scenes.models import Deed, Scene
from missions.scenes.script import Written
from missions.scenes.services import save_script
from missions.services import copy_profile
from stratagems.models import Card

OPENING = "The mast *hums*. <script>alert(1)</script>"
WHISPER = "The salt knows your name."
Kind = Deed.Kind


def second_form(mission, name="The Thing Beneath"):
    form = copy_profile(mission.waves.first().profile)
    EnemyProfile.objects.filter(pk=form.pk).update(name=name)
    return EnemyProfile.objects.get(pk=form.pk)


def scene(key, when, *deeds, **cue):
    return Written(Scene(key=key, name=key.title(), when=when, **cue), deeds)


def with_scenes(mission, whisper=WHISPER, form="The Thing Beneath"):
    """Its last row of enemies lurks from the start."""
    first, last = mission.waves.first(), mission.waves.last()
    mission.waves.filter(pk=last.pk).update(lurking=True, round=1)
    goal = Secondary.objects.create(owner=mission.owner, name="Find the pilot", text="She is near.")
    card = next(one for one in Card.objects.filter(owner=mission.owner) if one.to_engine().reinforces)
    change = Deed(kind=Kind.TRANSFORM, profile=first.profile, into=second_form(mission, form), afresh=False)
    script = [
        scene("opening", When.ROUND_BEGINS, Deed(kind=Kind.SHOW, title="A voice", text=OPENING)),
        scene("phase", When.WOUNDED, change, enemy=first.profile, number=1),
        scene(
            "whisper",
            When.MASTER,
            Deed(kind=Kind.SHOW, to=Audience.CHOSEN, title="A whisper", text=whisper),
            Deed(kind=Kind.SET_MARK, mark="The pilot lives"),
            Deed(kind=Kind.ADD_GOAL, secondary=goal),
        ),
        scene("ambush", When.ACTIVATED, Deed(kind=Kind.AMBUSH, profile=last.profile), number=1),
        scene(
            "echo",
            When.AFTER,
            Deed(kind=Kind.BRING, profile=first.profile, count=2),
            after="ambush",
            number=1,
        ),
        scene(
            "help", When.ROUND_ENDS, Deed(kind=Kind.PLAY, card=card, profile=first.profile), round=3, every=2
        ),
        scene(
            "found", When.GOAL_DONE, Deed(kind=Kind.FINISH, won=True), secondary=goal, mark="The pilot lives"
        ),
    ]
    save_script(mission, script, mission.revision)
    return mission
