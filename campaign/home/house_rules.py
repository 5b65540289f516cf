"""A form field for each of the engine's house rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


def _either(label: Any, text: Any, *choices: tuple[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, help_text=text, choices=choices)


def _whether(label: Any, text: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=text, required=False)


class HouseRulesForm(forms.Form):
    enemy_initiative = _either(
        _("Enemy initiative"),
        _("With one roll for each profile, enemies of a kind act in a row; otherwise they are spread out."),
        ("profile", _("One roll for each profile")),
        ("unit", _("One roll for each unit")),
    )
    berserk_charge = _either(
        _("The Berserker’s charge"),
        _("What the Berserker’s second charge die does. Movement caps the distance either way."),
        ("sum", _("Add the two dice")),
        ("best", _("Keep the better die")),
    )
    tactic_uses = _either(
        _("Uses of tactics"),
        _("Whether a tactic that has been spent is gone for everybody, or only for whoever spent it."),
        ("squad", _("Once a battle for the squad")),
        ("character", _("Once a battle for each character")),
    )
    death_shock = _either(
        _("Shock after a death"),
        _("How long the others stay shocked when a character dies."),
        ("battle", _("For the rest of the battle")),
        ("next_round", _("Until the next round ends")),
    )
    prestige_when = _either(
        _("When prestige is earned"),
        _("By chapter, those who fought in it and never died earn prestige every 6 victory points."),
        ("campaign", _("At the end of the campaign")),
        ("chapter", _("At the end of each chapter")),
    )
    round_limit = forms.IntegerField(
        label=_("Round limit"),
        help_text=_("A battle ends when this round is over. From 1 to 99."),
        min_value=1,
        max_value=99,
    )
    master_cards = forms.IntegerField(
        label=_("Cards in the master’s hand"),
        help_text=_("How many stratagem cards the master draws when a battle starts. From 0 to 10."),
        min_value=0,
        max_value=10,
    )
    reroll_near_ally = _whether(
        _("An ally nearby means a new initiative roll"),
        _('A character who starts a round within 1" of an ally rolls initiative again.'),
    )
    stack_save_bonuses = _whether(
        _("Save bonuses add up"),
        _("Being half hidden, smoke and going to ground give +1 each, instead of +1 in all."),
    )
    friendly_fire_save = _whether(
        _("Friendly fire allows a save"),
        _("An ally who is hit by friendly fire rolls a save, instead of taking the damage outright."),
    )
