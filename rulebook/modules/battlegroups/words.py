from django.utils.translation import gettext_lazy as _

NAMES = {
    "battlegroups": (
        _("Battlegroups"),
        _("The sides take turns to activate a group, in place of initiative."),
    ),
    "command_value": (
        _("Command value"),
        _(
            "A side adds its best one to the roll for going first. The enemy's is also the size of its "
            "hand, if it plays cards."
        ),
    ),
    "countermeasures": (
        _("Active countermeasures"),
        _("One more save after a wound, which AP does not affect."),
    ),
    "move_and_fire": (
        _("Move and fire"),
        _("The furthest that its bearer may move in a turn in which the weapon shoots."),
    ),
    "late_move": (_("Move after shooting"), _("A unit that has not moved may do so after it shoots.")),
    "embarking": (_("Embarks or disembarks"), _("Its Movement is halved until its turn ends.")),
    "moved_too_far": (_("Moved too far"), _("It has gone past a weapon's move-and-fire value in this turn.")),
    "has_shot": (_("Has shot"), _("The weapon that it used limits the move that it may still make.")),
}
PHRASES = {
    "countermeasures.none": _("No countermeasures"),
    "move_and_fire.none": _("Any distance"),
    "battlegroups.tie": _("The command rolls tie, and are made again"),
    "battlegroups.squad_chooses": _("The squad wins the roll. Does it go first or last?"),
    "battlegroups.enemy_chooses": _("The enemy wins the roll. Does it go first or last?"),
    "battlegroups.first": _("Go first"),
    "battlegroups.last": _("Go last"),
    "battlegroups.squad_first": _("The squad goes first"),
    "battlegroups.enemy_first": _("The enemy goes first"),
    "battlegroups.discards": _("Does the master discard before drawing?"),
    "battlegroups.discarded": _("The master discards a card"),
    "battlegroups.activates": _("Which group is activated?"),
    "battlegroups.activated": _("Group activated: %(units)s"),
    "battlegroups.outran": _("%(unit)s moves too far for one of its weapons"),
    "battlegroups.crosses": _('Does %(unit)s pass within 1" of any of these?'),
    "battlegroups.to_act": _("Yet to act"),
    "battlegroups.acting": _("Acting now"),
    "battlegroups.acted": _("Has acted"),
    "battlegroups.in_reserve": _("In reserve"),
    **{f"countermeasures.{need}": f"{need}+" for need in range(2, 7)},
    **{f"move_and_fire.{inches}": f'{inches}"' for inches in range(13)},
}
