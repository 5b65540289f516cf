from enum import StrEnum

from engine.data.base import Data


class Code(StrEnum):
    # Always refused.
    WRONG_SEAT = "wrong_seat"
    UNKNOWN = "unknown"
    BATTLE_OVER = "battle_over"
    NOT_ITS_TURN = "not_its_turn"
    DEAD = "dead"
    LEFT = "left"
    WAITING = "waiting"
    NOT_ASKED = "not_asked"
    NOT_NOW = "not_now"
    BAD_TARGET = "bad_target"
    BAD_FACES = "bad_faces"
    BAD_VALUE = "bad_value"
    PARTY_SIZE = "party_size"
    TOO_MANY_UNITS = "too_many_units"
    NO_CARDS = "no_cards"
    MODULES_CLASH = "modules_clash"
    # Rules of the game, which the master may overrule.
    PHASE_PASSED = "phase_passed"
    BARRED = "barred"
    ENGAGED = "engaged"
    NOT_ENGAGED = "not_engaged"
    SURROUNDED = "surrounded"
    NO_AMMUNITION = "no_ammunition"
    NOT_CARRIED = "not_carried"
    NO_ACTION_LEFT = "no_action_left"
    CONTESTED = "contested"
    SHOCKED = "shocked"
    NERVE_FAILED = "nerve_failed"
    SPENT = "spent"
    WRONG_TIMING = "wrong_timing"
    CONDITION_UNMET = "condition_unmet"
    HAND_FULL = "hand_full"
    DREW_ALREADY = "drew_already"
    TOO_MUCH_HARM = "too_much_harm"


class Objection(Data, frozen=True):
    """A rule of the game stands in the way. `rule` and `label` name it, if it is an attached one."""

    code: Code
    rule: str = ""
    label: str = ""


class Refusal(Exception):
    """The command changed nothing. With an `objection`, the master may send it again inside `Overrule`."""

    def __init__(self, code: Code, objection: Objection | None = None) -> None:
        super().__init__(code.value)
        self.code = code
        self.objection = objection


def insist(holds: object, code: Code) -> None:
    if not holds:
        raise Refusal(code)
