"""The sides take turns to activate a group, in place of initiative."""

from engine.core.modules import VIEWS, module
from engine.modules.battlegroups import activation, command, hand, manoeuvre, views
from engine.modules.groups import GROUP
from engine.procedures.cards import HAND_SIZE
from engine.procedures.initiative import TURN_ORDER, TurnOrder

BATTLEGROUPS = module(
    "battlegroups", "GROUP-3", GROUP, command.COMMAND, manoeuvre.COUNTERMEASURES, manoeuvre.MOVE_AND_FIRE
)

TURN_ORDER.by(BATTLEGROUPS)(TurnOrder(activation.OpenRound(), activation.following))
HAND_SIZE.by(BATTLEGROUPS)(hand.hand_size)
VIEWS[BATTLEGROUPS] = views.view_groups
