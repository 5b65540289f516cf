from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

_AS_THE_SQUAD = _("0 leaves it with the squad’s value.")

NAMES = {
    "nearest_first": (
        _("Nearest model first"),
        _("A squad’s wounds fall on its nearest model until it dies. Models out of sight are safe."),
    ),
    "spread": (
        _("Wounds spread over the squad"),
        _("Each model is dealt one wound before any gets a second, and a leader may pass its own on."),
    ),
    "pass_on": (_("Passing the wound on"), _("The squad takes a wound that was dealt to its leader.")),
    "casualties_beyond_range": (
        _("Models beyond range can die"),
        _("Otherwise a model that no shooter has in range takes no wound."),
    ),
    "squad_leader": (_("Squad leader"), _("In a unit of several models, the last one may be a character.")),
    "leader_toughness": (_("Leader’s toughness"), _AS_THE_SQUAD),
    "leader_wounds": (_("Leader’s wounds"), _AS_THE_SQUAD),
    "leader_save": (_("Leader’s save"), _AS_THE_SQUAD),
}
PHRASES = {
    "squad_leader.none": pgettext_lazy("squad leader", "None"),
    "squad_leader.character": pgettext_lazy("squad leader", "Character"),
    "squad_leader.independent": pgettext_lazy("squad leader", "Independent character"),
    "formation.nearest": _("Tap them in order, nearest first. The rest follow by number."),
    "formation.unseen": _("Out of sight"),
    "formation.far": _("Out of range"),
    "formation.cover": _("Behind cover"),
    "formation.contact": _("In contact"),
    "formation.nearest.on": _("%(unit)s: model %(amount)s is the next nearest"),
    "formation.nearest.off": _("%(unit)s: model %(amount)s goes back to its place"),
    "formation.unseen.on": _("%(unit)s: model %(amount)s is out of sight"),
    "formation.unseen.off": _("%(unit)s: model %(amount)s is in sight"),
    "formation.far.on": _("%(unit)s: model %(amount)s is out of range"),
    "formation.far.off": _("%(unit)s: model %(amount)s is in range"),
    "formation.cover.on": _("%(unit)s: model %(amount)s is behind cover"),
    "formation.cover.off": _("%(unit)s: model %(amount)s is in the open"),
    "formation.contact.on": _("%(unit)s: model %(amount)s is in contact"),
    "formation.contact.off": _("%(unit)s: model %(amount)s is out of contact"),
    "formation.surplus": _("%(unit)s has no model left in reach. Wounds lost: %(amount)s"),
    "formation.unsavable_first": _("Does %(target)s take the wounds that allow no save first?"),
}
