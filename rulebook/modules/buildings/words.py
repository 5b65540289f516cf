from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {
    "buildings": (
        _("Buildings"),
        _("Units enter buildings, man their walls and search them. Shooting can bring a building down."),
    ),
    "small_buildings": (_("Small buildings"), _("Each has 10 structure points and a garrison of 1.")),
    "medium_buildings": (_("Medium buildings"), _("Each has 20 structure points and a garrison of 2.")),
    "large_buildings": (_("Large buildings"), _("Each has 30 structure points and a garrison of 3.")),
    "debris_spares_characters": (
        _("Debris spares characters"),
        _("A character struck by debris takes D3 mortal wounds, and is not killed outright."),
    ),
    "indoors": (_("Inside a building"), _("It cannot shoot out, or be shot or charged from outside.")),
    "on_the_walls": (
        _("Manning the walls"),
        _("It can shoot out. Shots at it need 2 more to hit and 1 more to wound."),
    ),
    "enter_building": (
        pgettext_lazy("building", "Enter"),
        _("As its move, by a wall with openings that nobody mans."),
    ),
    "leave_building": (_("Go out"), _("As its move, measured from any wall with openings.")),
    "man_the_walls": (_("Man the walls"), _("It may then shoot out, and be shot at in cover.")),
    "leave_the_walls": (_("Step back from the walls"), _("It can then neither shoot out nor be shot.")),
    "shoot_building": (_("Shot at a building"), _("It is hit on 2+, and has Toughness 8 and no save.")),
    "search_building": (_("Search the building"), _("As its action, it finds an objective on 5+.")),
    "building_debris": (_("Debris"), _("Whenever a building is damaged, debris may strike those inside.")),
    "close_quarters": (_("Close quarters"), _("Enemies in one building fight as each round starts.")),
    "building_full": (_("The building is full"), _("It holds twice its garrison value in units.")),
    "walls_full": (_("The walls are fully manned"), _("As many units as its garrison value may man them.")),
    "on_foot_only": (_("Only troops on foot go in"), _("Bikes, monsters and vehicles stay outside.")),
    "add_building": (_("Add a building"), _("It takes the next number.")),
    "damage_building": (_("Deal damage"), _("For any cause but a shot. Debris falls as usual.")),
    "correct_building": (_("Correct the points"), _("No debris falls, and a fallen building stands again.")),
    "place_in_building": (_("Where it is"), _("It puts a unit in a building, or out of it, with no move.")),
}
OUTCOMES = {
    "shoot_building": (pgettext_lazy("building", "No damage"), pgettext_lazy("building", "Damage")),
    "building_debris": (pgettext_lazy("by debris", "spared"), pgettext_lazy("by debris", "struck")),
}
PHRASES = {
    "building.small": _("Small building"),
    "building.medium": _("Medium building"),
    "building.large": _("Large building"),
    "building_free_wall": _(
        'Does %(unit)s reach a wall with openings that nobody mans, on foot or from a transport within 1"?'
    ),
    "building_points_lost": _("How many structure points does the building lose?"),
    "building_which_objective": _("Which objective has %(unit)s found?"),
    "building_whom_to_fight": _("Close quarters: whom does %(unit)s fight?"),
    "building_entered": _("%(unit)s is inside building %(label)s"),
    "building_manned": _("%(unit)s mans the walls of building %(label)s"),
    "building_left": _("%(unit)s comes out of building %(label)s"),
    "building_aimed_at": _("%(unit)s shoots at building %(label)s"),
    "building_damaged": _("Building %(label)s is damaged. Points lost: %(amount)s. Left: %(left)s"),
    "building_unharmed": _("%(unit)s does no damage to building %(label)s"),
    "building_fell": _("Building %(label)s falls"),
    "building_debris": _("Debris strikes %(unit)s"),
    "building_searched": _("%(unit)s finds what building %(label)s was hiding"),
    "building_contested": _("Close quarters in building %(label)s: %(units)s"),
    "building_added": _("Building %(label)s is on the table, with %(left)s structure points"),
    "building_corrected": _("Correction for building %(label)s: structure points %(left)s"),
}
