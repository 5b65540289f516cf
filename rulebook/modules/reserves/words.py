from django.utils.translation import gettext_lazy as _

NAMES = {
    "reserves": (_("Reserves"), _("Groups may start off the table and come on later.")),
    "battlegroup": (
        _("Group number"),
        _(
            "Units of one side with the same number form a group. With 0, a character is a group alone "
            "and enemies go by profile."
        ),
    ),
    "starts_as": (
        _("At the start"),
        _("Where its group is when the battle begins. It can still be changed at the table."),
    ),
    "airborne": (_("Carried by aircraft"), _("A group carried wholly by aircraft cannot start deployed.")),
    "deployment_depth": (
        _("Depth of deployment"),
        _("How many inches from its own edge a deployed group may start."),
    ),
    "deployment": (_("Placing the groups"), _("Each group starts deployed, readied or in reserve.")),
    "reserve_roll": (
        _("Reserve roll"),
        _("The group becomes readied on 4+ in round 1, 3+ in round 2, then 2+."),
    ),
    "from_reserve": (_("From reserve"), _("It came on in this round, from its own edge of the table.")),
}
PHRASES = {
    "starts_as.deployed": _("Deployed"),
    "starts_as.readied": _("Readied"),
    "starts_as.waiting": _("In reserve"),
    "reserves.deploys": _("Where does each group start?"),
    "reserves.begin": _("The groups are placed"),
    "reserves.ground_it": _("This group is carried by aircraft. Deploy it all the same?"),
    "reserves.enters": _("The group of %(unit)s is readied. Does it come on now?"),
    "reserves.holds_back": _("It holds back"),
    "reserves.comes_on": _("It comes on"),
    "reserves.start_deployed": _("Starting on the table: %(units)s"),
    "reserves.start_readied": _("Starting off the table, readied: %(units)s"),
    "reserves.start_waiting": _("Starting in reserve: %(units)s"),
    "reserves.readied": _("Now readied: %(units)s"),
    "reserves.held_back": _("Staying off the table for this round: %(units)s"),
}
