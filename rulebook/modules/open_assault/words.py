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
    "momentum": (_("Momentum"), _("+1 initiative in the round after a furious charge.")),
    "difficult_ground": (_("Difficult ground"), _("A charge through it goes the higher of 2D6.")),
    "disordered": (_("Disordered charge"), _("It goes the higher of 2D6, and gives no bonus for charging.")),
    "overwatch": (
        _("Overwatch"),
        _("It shoots the charger, hitting only on a 6. Its next fight needs 5+ at best."),
    ),
    "off_balance": (_("Off balance"), _("It fired overwatch: its next fight needs 5+ at best.")),
    "intervention": (
        _("Deep strike to charge"),
        _('It arrives from reserve, scatters 2D6", cannot shoot, and may make a disordered charge.'),
    ),
    "intervening": (_("Just landed"), _("It cannot shoot in this turn, and its charge is disordered.")),
    "press_on": (
        _("Press on"),
        _('Pass a Discipline test to charge D6" and fight again. Failure loses the consolidation.'),
    ),
    "faltered": (_("Faltered"), _("It failed its Discipline test, and cannot consolidate.")),
    "point_blank": (_("Pistol in melee"), _("One attack, at a Strength and AP that nothing modifies.")),
}
PHRASES = {
    "difficult_ground": _("Difficult ground"),
    "charge_from_reserve": _("From reserve"),
    "also_charged": _("Also charges"),
    "assault_scattered": _('%(unit)s lands %(amount)s" from the chosen point, in a random direction'),
    "assault_faltered": _("%(unit)s falters, and cannot consolidate"),
    "assault_lost_combat": _("%(unit)s stands its ground, having lost the combat by %(amount)s"),
}
