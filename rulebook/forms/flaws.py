"""For each of the engine's flaws, the field where the editor reports it, and what it says."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.validation import reason
from engine.data.effects import MOST_CHANGE, Flaw, Flawed

FLAWS = {
    Flaw.STAT: ("stat", _("An effect cannot change this value.")),
    Flaw.AMOUNT: ("amount", _("Write a whole number from %(low)s to %(high)s.")),
    Flaw.NOT_SETTABLE: ("how", _("This value can only be made better or worse.")),
    Flaw.OUT_OF_BOUNDS: ("amount", _("This value goes from %(low)s to %(high)s.")),
    Flaw.DICE: ("dice", _("Write a number or dice, such as 2, D3 or D6+1.")),
    Flaw.TEST: ("test", _("A test is passed on 2+ to 6+.")),
    Flaw.ACTIVITY: ("activity", _("This cannot be forbidden.")),
    Flaw.REINFORCEMENTS: ("count", _("That is too many reinforcements.")),
    Flaw.TOO_MANY_EFFECTS: (None, _("That is too many effects.")),
    Flaw.NEEDS_DURATION: ("duration", _("One of the effects must last for a time. Choose how long.")),
    Flaw.NEEDS_ROUNDS: ("duration", _("To repeat, a card must last some rounds or the whole battle.")),
    Flaw.NEEDS_RADIUS: ("radius", _("Say how far the area reaches.")),
    Flaw.NEEDS_SIDE: ("side", _("Choose the squad or the enemies.")),
    Flaw.NEEDS_KEYWORD: ("keyword", _("Write the keyword.")),
    Flaw.NOT_A_WEAPON_VALUE: (
        "scope",
        _("One of the effects changes a value that a weapon does not have. Choose a unit instead."),
    ),
    Flaw.CIRCULAR: ("condition", _("Shock depends on wounds, so wounds cannot depend on shock.")),
    Flaw.ROUNDS: ("rounds", _("That is too many rounds.")),
    Flaw.NOT_INCOMING: ("stat", _("This value cannot be changed in the attacks against a unit.")),
    Flaw.NO_SINGLE_DICE: ("which", _("A charge is thrown again whole.")),
    Flaw.REACH: ("reach", _("An ability used in this way cannot touch those units.")),
    Flaw.RANGE: ("range", _("That is too far.")),
    Flaw.NOT_FOR_AN_ABILITY: (None, _("An ability cannot bring reinforcements.")),
    Flaw.SUM: ("test_need", _("Those dice could never fail to reach this total, or never reach it.")),
    Flaw.USES: ("uses", _("That is too many uses.")),
    Flaw.NO_ATTACK: ("duration", _("Only a reaction can last for one attack.")),
}


@reason.register
def _in_words(flawed: Flawed) -> str:
    if flawed.flaw == Flaw.OUT_OF_BOUNDS:
        return gettext("A value cannot become that number.")
    return FLAWS[flawed.flaw][1] % {"low": 1, "high": MOST_CHANGE}
