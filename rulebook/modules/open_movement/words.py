from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {
    "open_movement": (
        _("Running and flight"),
        _("Units may run in place of shooting. Jump troops, bikes and flyers move in ways of their own."),
    ),
    "agility": (_("Agility"), _("The inches that the unit runs, 6 at most.")),
    "fleet": (_("Fleet"), _("It may charge after running.")),
    "run": (
        pgettext_lazy("move further", "Run"),
        _("In place of shooting. Difficult ground does not slow it. Only a fleet unit may then charge."),
    ),
    "ran": (_("Has run"), _("It cannot charge in this turn, unless it is fleet.")),
    "stride": (_("A monster’s stride"), _('A monster runs 2" further.')),
    "dangerous_ground": (_("Dangerous ground"), _("A die for each model: every 1 costs a wound.")),
    "jump": (
        pgettext_lazy("move further", "Jump"),
        _("In place of the move, over anything in the way. A charge in this turn is then made on foot."),
    ),
    "jump_impact": (_("Impact"), _("One automatic hit for each model, at its own Strength and AP 0.")),
    "flight": (_("In the air"), _("A unit in the air is hit only on a natural 6 and cannot be charged.")),
    "to_the_skies": (
        _("Take to the skies"),
        _("For this turn it treats flying units as if on the ground, and the others as if flying."),
    ),
    "skyborne": (
        _("In the skies"),
        _("It hits ground units only on a 6. It charges only flying ones, in disorder and at a risk."),
    ),
    "staying_aloft": (_("Staying in the air"), _("A wounded flying monster is grounded on a 1 or 2.")),
    "grounded": (_("Grounded"), _("Until its next turn it is shot at and charged like any other unit.")),
}
PHRASES = {
    "dangerous_ground": _("It crossed dangerous ground"),
    "jump_charge": _("With a jump"),
    "move_ran": _("%(unit)s runs"),
    "move_jumped": _('%(unit)s jumps up to %(amount)s"'),
    "move_grounded": _("%(unit)s is grounded"),
    "move_was_it_wounded": _("Was %(unit)s wounded, and then saved?"),
}
