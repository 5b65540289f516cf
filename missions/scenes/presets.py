"""The usual scenes, each filled in as far as its mission allows."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.data.scenes import When
from missions.scenes.models import Deed, Scene
from missions.scenes.offered import Offered
from missions.scenes.script import Written

NAMES = {
    "phase": gettext_lazy("A boss’s second phase"),
    "ambush": gettext_lazy("An ambush"),
    "message": gettext_lazy("A message"),
    "countdown": gettext_lazy("A countdown"),
}
_LAST_ROUND_OF_A_COUNTDOWN = 5


def _text(title: str) -> Deed:
    return Deed(kind=Deed.Kind.SHOW, title=title)


def preset(which: str, offered: Offered) -> Written:
    """Any other name gives a blank scene."""
    name = str(NAMES.get(which, ""))
    at_an_objective = When.ACTIVATED if offered.mission.objectives else When.ROUND_BEGINS
    match which:
        case "phase":
            boss = max(offered.fielded, key=lambda profile: profile.stats().wounds, default=None)
            change = Deed(kind=Deed.Kind.TRANSFORM, profile=boss)
            return Written(
                Scene(name=name, when=When.WOUNDED, enemy=boss), [_text(_("It is not over")), change]
            )
        case "ambush":
            foes = Deed(kind=Deed.Kind.AMBUSH if offered.lurkers else Deed.Kind.BRING)
            return Written(Scene(name=name, when=at_an_objective, round=2), [_text(_("Ambush!")), foes])
        case "countdown":
            scene = Scene(name=name, when=When.ROUND_ENDS, round=_LAST_ROUND_OF_A_COUNTDOWN)
            return Written(scene, [_text(_("Time is up")), Deed(kind=Deed.Kind.FINISH)])
    return Written(Scene(name=name, when=at_an_objective if name else When.ROUND_BEGINS), [_text(name)])
