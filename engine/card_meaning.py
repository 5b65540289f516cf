"""What a card really does. The engine plays this, previews tell it, and the editor offers nothing else."""

from msgspec.structs import replace

from engine.data.base import Side
from engine.data.cards import Card
from engine.data.effects import Change, Condition, Effect, Forbid, Heal, Reinforce, concerns_a_weapon
from engine.data.powers import Duration, Scope
from engine.data.stats import Activity, Stat


def only_for_characters(effect: Effect) -> bool:
    """Whether the effect touches shots or tactics, which only characters have."""
    return effect == Forbid(Activity.TACTICS) or (isinstance(effect, Change) and effect.stat == Stat.MAGAZINE)


def is_idle(card: Card, effect: Effect) -> bool:
    """Whether the effect can never do anything, given whom the card is for."""
    if isinstance(effect, Reinforce):
        return False
    if card.side == Side.ENEMY and (only_for_characters(effect) or card.condition == Condition.SHOCKED):
        return True
    return isinstance(effect, Heal) and card.condition == Condition.UNHURT


def strikes(card: Card) -> bool:
    """Whether it has an effect that happens at a moment, and does not last."""
    return len(card.lasting) < len(card.effects)


def as_played(card: Card) -> Card:
    """The same card, with each setting that would change nothing at its plainest value."""
    if card.effects and all(isinstance(effect, Reinforce) for effect in card.effects):
        card = replace(
            card, scope=Scope.EVERYONE, side=None, radius=0, condition=Condition.ALWAYS, keyword=""
        )
    if card.scope == Scope.WEAPON and card.effects and not any(map(concerns_a_weapon, card.effects)):
        card = replace(card, scope=Scope.UNIT)
    one_round = card.duration == Duration.ROUNDS and card.rounds == 1
    # An area is measured again each round, and a card with no effects is a reminder each round.
    if card.repeats and (one_round or (card.lasting and not strikes(card) and card.scope != Scope.AREA)):
        card = replace(card, repeats=False)
    # With a text, the card stays in view for its time as a reminder.
    if strikes(card) and not (card.lasting or card.repeats or card.text):
        card = replace(card, duration=Duration.INSTANT, rounds=1)
    # A delayed card takes effect as a round starts, when it is nobody's turn.
    if card.delay and card.duration == Duration.TURN:
        card = replace(card, duration=Duration.NEXT_TURN)
    return card
