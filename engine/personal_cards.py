"""A master's card as a legendary character takes it (PRE-5)."""

from msgspec.structs import replace

from engine.card_meaning import is_idle
from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.effects import Change, Condition, Effect, Forbid, Harm
from engine.data.powers import Scope
from engine.data.stats import NO_SAVE, SHEET_VALUES, Stat

_BETTER_LOW = {value.stat for value in SHEET_VALUES if "+" in value.unit}
# A value that is put in place of the base helps if it is better than these, or else than 4.
_ORDINARY = {
    Stat.MOVE: 6,
    Stat.RANGE: 24,
    Stat.AP: 0,
    Stat.INVULNERABLE: NO_SAVE,
    Stat.IGNORE_WOUNDS: NO_SAVE,
}
_OTHER_TURN = {Timing.ENEMY_TURN: Timing.SQUAD_TURN, Timing.SQUAD_TURN: Timing.ENEMY_TURN}


def _helps_its_target(effect: Effect) -> bool:
    if not isinstance(effect, Change):
        return not isinstance(effect, Forbid | Harm)
    change = effect.amount - _ORDINARY.get(effect.stat, 4) if effect.replaces else effect.amount
    return change < 0 if effect.incoming or effect.stat in _BETTER_LOW else change > 0


def for_the_party(card: Card) -> Card | None:
    """The card with its sides turned round, unless it serves the party as written. None if it never can."""
    if card.reinforces:
        return None
    if not card.effects:
        return card
    if card.side is None:
        return None if card.scope == Scope.EVERYONE else card
    in_favour = sum(_helps_its_target(effect) == (card.side == Side.SQUAD) for effect in card.effects)
    if in_favour * 2 > len(card.effects):
        return card
    turned = replace(card, side=card.side.other, timing=_OTHER_TURN.get(card.timing, card.timing))
    # A keyword was written for the units of the other side.
    useless = card.condition == Condition.KEYWORD or all(is_idle(turned, effect) for effect in card.effects)
    return None if useless else turned
