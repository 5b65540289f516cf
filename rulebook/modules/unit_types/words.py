from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {"unit_type": (_("Unit type"), _("It sets how tall the unit is and how it moves."))}
PHRASES = {
    "unit_type.infantry": pgettext_lazy("unit type", "Infantry"),
    "unit_type.swarm": pgettext_lazy("unit type", "Swarm"),
    "unit_type.bulky": pgettext_lazy("unit type", "Bulky infantry"),
    "unit_type.jump": pgettext_lazy("unit type", "Jump troops"),
    "unit_type.bike": pgettext_lazy("unit type", "Bike"),
    "unit_type.jetbike": pgettext_lazy("unit type", "Jetbike"),
    "unit_type.monster": pgettext_lazy("unit type", "Monster"),
    "unit_type.flying_monster": pgettext_lazy("unit type", "Flying monster"),
    "unit_type.walker": pgettext_lazy("unit type", "Walker"),
    "unit_type.vehicle": pgettext_lazy("unit type", "Vehicle"),
    "unit_type.colossal": pgettext_lazy("unit type", "Colossal"),
    "unit_type.aircraft": pgettext_lazy("unit type", "Aircraft"),
}
