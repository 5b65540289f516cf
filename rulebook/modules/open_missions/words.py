from django.utils.translation import gettext_lazy as _

NAMES = {
    "open_missions": (
        _("Missions on points"),
        _(
            "Both sides score game points for a primary, two secondaries and three tertiaries, and these "
            "name the winner."
        ),
    ),
    "open_primary": (
        _("Primary for game points"),
        _("What the two sides fight over for the primary's 3 game points."),
    ),
    "psionic_budget": (
        _("Psionic points"),
        _("What the master may spend on psionic cards. A card costs 1 for each of its effects."),
    ),
    "army_leader": (
        _("Leads its side"),
        _("Killing it is worth a game point. If nobody is marked, a side's first unit leads."),
    ),
    "in_enemy_zone": (
        _("In the enemy zone"),
        _("Ending the battle in the other side's deployment zone is worth a game point."),
    ),
    "primary_roll": (_("Which primary"), _("1 is the crusade, 2 the two bases and 3 the relic.")),
    "crusade_roll": (_("Objectives of the crusade"), _("It is fought over D3+2 objectives.")),
    "take_relic": (_("Take the relic"), _('An action, within 1" of the relic and not engaged.')),
    "drop_relic": (_("Put down the relic"), _("An action. Anybody may then take it.")),
    "relic_bearer": (_("Carries the relic"), _('It moves 6" at most, does not run and cannot climb.')),
    "correct_fate": (
        _("Correct who fell"),
        _("Once the battle is over, it changes what the tertiaries count."),
    ),
    "buy_psionic": (_("Buy a psionic card"), _("Psionic cards are bought with points, and never drawn.")),
}
PHRASES = {
    "open_primary.own": _("The mission's own goal"),
    "open_primary.crusade": _("Crusade"),
    "open_primary.bases": _("Two bases"),
    "open_primary.relic": _("The relic"),
    "open_primary.rolled": _("One of the three, by a roll"),
    "open_goal.crusade": _("Crusade: hold more objectives than the enemy at the end."),
    "open_goal.bases": _("Two bases: score more objective points than the enemy."),
    "open_goal.relic": _("The relic: hold it at the end."),
    "open_goal.rolled": _("A die chooses the crusade, the two bases or the relic."),
    "open_missions.crusade": _("Crusade: objectives 1 to %(amount)s give 3 objective points each at the end"),
    "open_missions.bases": _(
        "Two bases: objective 1 is in the squad's zone, 2 in the enemy's, and 3 to 5 at least 4\" from"
        " both zones"
    ),
    "open_missions.home_base": _("The squad’s base"),
    "open_missions.enemy_base": _("The enemy’s base"),
    "open_missions.relic": _("The relic lies at the centre of the table"),
    "open_missions.relic_fallen": _("The relic lies where %(unit)s fell"),
    "open_missions.relic_put_down": _("The relic lies where %(unit)s left it"),
    "open_missions.dropped": _("%(unit)s drops the relic"),
    "open_missions.banked": _("Objective points for this round: squad %(amount)s, enemy %(left)s"),
    "open_missions.result": _("Game points: squad %(amount)s, enemy %(left)s"),
    "open_missions.bought": _("The master buys a psionic card"),
    "open_missions.zone": _("In the enemy zone"),
    "open_missions.leader": _("Enemy leader killed"),
    "open_missions.kills": _("More units destroyed"),
}
