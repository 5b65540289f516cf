from django.utils.translation import gettext_lazy as _

NAMES = {
    "open_assault": (
        _("Fixed charges"),
        _('A charge is 6" with no roll. Adds overwatch, disordered charges and pistols in melee.'),
    ),
    "discipline": (_("Discipline"), _("To charge again after winning a melee, roll this or less on 2D6.")),
    "fearless": (_("Fearless"), _("When it loses a combat, it takes the difference as extra wounds.")),
    "furious_charge": (
        _("Furious charge"),
        _("+1 Strength in melee on the turn it charges, and +1 initiative in the next round."),
    ),
}
