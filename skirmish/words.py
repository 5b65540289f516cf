from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.data.sheet import Sheet
from engine.modules.open_missions.contest import Primary
from skirmish.data import BRAWLER, HEAVY, Deployment, Difficulty, Size

DIFFICULTIES = {
    Difficulty.EASY: pgettext_lazy("skirmish", "Easy"),
    Difficulty.FAIR: pgettext_lazy("skirmish", "Fair"),
    Difficulty.DEADLY: pgettext_lazy("skirmish", "Deadly"),
}
SIZES = {size: '{}" × {}"'.format(*size.sides) for size in Size}
DEPLOYMENTS = {
    Deployment.LONG_STRIPS: _("Long strips"),
    Deployment.SHORT_STRIPS: _("Short strips"),
    Deployment.STEPPED_STRIPS: _("Stepped strips"),
    Deployment.TRIANGLES: _("Opposite triangles"),
    Deployment.QUARTERS: _("Opposite quarters"),
}
PRIMARIES = {
    Primary.CRUSADE: _("The side with more objective points takes the primary."),
    Primary.BASES: _(
        "A base gives 3 objective points at the end, and each of those three gives 1 every round. "
        "The side with more takes the primary."
    ),
    Primary.RELIC: _("Whoever holds it at the end takes the primary."),
}


def kind_of(profile: Sheet) -> str:
    """The name of an enemy's kind. The format uses these four words in Italian too."""
    behaviour = "Brawler" if BRAWLER in profile.keywords else "Marksman"
    return f"{behaviour} · {'Heavy' if HEAVY in profile.keywords else 'Trooper'}"
