from django.utils.translation import gettext_lazy as _

NAMES = {
    "open_movement": (
        _("Running and flight"),
        _("Units may run in place of shooting. Jump troops, bikes and flyers move in ways of their own."),
    ),
    "agility": (_("Agility"), _("The inches that the unit runs, 6 at most.")),
    "fleet": (_("Fleet"), _("It may charge after running.")),
}
