"""Why a command was refused, in the reader's language."""

from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refused
from engine.data.refusals import Code, Objection, Refusal
from rulebook.names import rule_name


class Why(StrEnum):
    """Why a request to a battle never reached the engine."""

    STALE = "stale"
    CLOSED = "closed"
    PAUSED = "paused"
    NOT_OVER = "not_over"
    NOTHING_TO_UNDO = "nothing_to_undo"
    MASTER_UNDOES = "master_undoes"
    MALFORMED = "malformed"


REFUSALS = (Refusal, Refused)

REASONS = {
    Why.STALE: gettext_lazy(
        "Somebody else played first, so that was not recorded. The page is up to date now."
    ),
    Why.CLOSED: gettext_lazy("This battle is closed."),
    Why.PAUSED: gettext_lazy("The battle is paused until the master resumes it."),
    Why.NOT_OVER: gettext_lazy("The battle has not ended yet."),
    Why.NOTHING_TO_UNDO: gettext_lazy("There is nothing to undo there."),
    Why.MASTER_UNDOES: gettext_lazy("Only the master can undo that."),
    Why.MALFORMED: gettext_lazy("That request could not be read. Reload the page and try again."),
    Code.WRONG_SEAT: gettext_lazy("That is not yours to do."),
    Code.UNKNOWN: gettext_lazy("There is no such thing in this battle."),
    Code.BATTLE_OVER: gettext_lazy("The battle is over."),
    Code.NOT_ITS_TURN: gettext_lazy("It is not that unit’s turn."),
    Code.LEFT: gettext_lazy("That unit is not on the board."),
    Code.DEAD: gettext_lazy("That unit is dead."),
    Code.WAITING: gettext_lazy("Finish the roll in progress first."),
    Code.NOT_ASKED: gettext_lazy("That is not what is being asked."),
    Code.NOT_NOW: gettext_lazy("That cannot be done now."),
    Code.BAD_TARGET: gettext_lazy("That is not a possible target."),
    Code.BAD_FACES: gettext_lazy("Give one face for each die, and only faces that the dice have."),
    Code.BAD_VALUE: gettext_lazy("That value is not allowed here."),
    Code.PARTY_SIZE: gettext_lazy("A party has 1 to 6 characters."),
    Code.TOO_MANY_UNITS: gettext_lazy("A battle holds 100 units at most."),
    Code.NO_CARDS: gettext_lazy("There are no cards left to draw."),
    Code.MODULES_CLASH: gettext_lazy("Two of the optional modules cannot be used together."),
    Code.PHASE_PASSED: gettext_lazy("That phase of the turn has passed."),
    Code.BARRED: gettext_lazy("A rule in play forbids that."),
    Code.ENGAGED: gettext_lazy("Not while engaged with an enemy."),
    Code.NOT_ENGAGED: gettext_lazy("The two are not engaged."),
    Code.SURROUNDED: gettext_lazy("A unit cannot evade more than one enemy."),
    Code.NO_AMMUNITION: gettext_lazy("That weapon needs reloading."),
    Code.NOT_CARRIED: gettext_lazy("No model that is left has that weapon."),
    Code.NO_ACTION_LEFT: gettext_lazy("There is no action left in this turn."),
    Code.CONTESTED: gettext_lazy("An opponent with higher initiative holds that objective."),
    Code.SHOCKED: gettext_lazy("A shocked character cannot use tactics."),
    Code.NERVE_FAILED: gettext_lazy("The shock test for its class ability has failed."),
    Code.SPENT: gettext_lazy("That has been spent already."),
    Code.WRONG_TIMING: gettext_lazy("That card cannot be played at this moment."),
    Code.CONDITION_UNMET: gettext_lazy("That unit does not meet the condition."),
    Code.HAND_FULL: gettext_lazy("The hand is full."),
    Code.TOO_MUCH_HARM: gettext_lazy("Together, that is more than this attack can do."),
    Code.DREW_ALREADY: gettext_lazy("A card has been drawn in this round already."),
}


def describe_objection(objection: Objection) -> str:
    if objection.code == Code.BARRED:
        return _("Forbidden by: %(rule)s.") % {"rule": objection.label or rule_name(objection.rule)}
    return str(REASONS[objection.code])


def refused(why: Why) -> Refused:
    return Refused(str(REASONS[why]), why)


def describe(refusal: Refusal | Refused) -> str:
    if isinstance(refusal, Refused):
        return str(refusal)
    return describe_objection(refusal.objection) if refusal.objection else str(REASONS[refusal.code])
