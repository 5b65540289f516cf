from django.utils.translation import gettext_lazy as _

NAMES = {
    "height_sight": (
        _("Sight by heights"),
        _("Heights and the depth of terrain settle who sees whom. Units in the line give cover or hide."),
    ),
    "sight_height": (_("Height"), _("From 1 to 6. With 0 it follows from the unit type.")),
    "sight_screened": (_("Unit in the line"), _("A 5+ cover save against shooting, which ignores AP.")),
    "sight_hidden": (_("Hidden by a taller unit"), _("A unit at least 2 higher than the target hides it.")),
    "sight_too_deep": (
        _("Terrain too dense"),
        _('Sight passes through 6" of woods, 3" of ruins and no impassable terrain.'),
    ),
}
PHRASES = {
    "sight_clear": _("Nothing is in the way."),
    "sight_overlooked": _("%(unit)s sees over the units in the line."),
    "sight_screened": _("%(units)s is in the line: %(target)s has a 5+ cover save."),
    "sight_exposed": _("%(units)s is in the line, but this weapon ignores cover."),
    "sight_hidden": _("%(unit)s cannot see %(target)s behind %(units)s, who is at least 2 higher."),
    "sight_too_deep": _("%(unit)s cannot see %(target)s: the terrain between is deeper than its density."),
    "sight_terrain": _("Terrain in the line"),
    "sight_terrain.0": _("No terrain"),
    "sight_terrain.1": _('Woods, up to 6"'),
    "sight_terrain.2": _('Woods, over 6"'),
    "sight_terrain.3": _('Ruins, up to 3"'),
    "sight_terrain.4": _('Ruins, over 3"'),
    "sight_terrain.5": _("Impassable terrain"),
    "sight_floor": _("Floor of"),
    "sight_floor.0": _("ground level"),
    "sight_floor.1": _("first floor up"),
    "sight_floor.2": _("second floor up"),
    "sight_floor.3": _("third floor up"),
    "sight_between": _("Position of"),
    "sight_between.0": _("out of the line"),
    "sight_between.1": _("in the line"),
    "sight_between.2": _("in the line, one floor up"),
    "sight_between.3": _("in the line, two floors up"),
    "sight_between.4": _("in the line, three floors up"),
}
