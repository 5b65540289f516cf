"""What a card or an ability really does. The engine plays this, and previews and editors keep to it."""

from msgspec.structs import replace

from engine.data.abilities import MANY, Ability, Reach
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.effects import (
    Change,
    Condition,
    Effect,
    FightFirst,
    Forbid,
    Heal,
    Reinforce,
    concerns_a_weapon,
)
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
    if isinstance(effect, FightFirst):
        return card.condition == Condition.UNENGAGED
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


def ability_as_played(ability: Ability) -> Ability:
    """The same ability, with each setting that would change nothing at its plainest value."""
    if ability.reach not in MANY:
        ability = replace(ability, radius=0)
    if ability.passive:
        plain = Ability(ability.name)
        unused = ("range", "duration", "rounds", "test_dice", "test_need", "uses", "per")
        return replace(ability, **{name: getattr(plain, name) for name in unused})
    aimed = ability.radius or ability.reach in (Reach.FRIEND, Reach.FOE)
    duration = as_played(Card.of(ability.power(Side.SQUAD))).duration
    rounds = ability.rounds if duration == Duration.ROUNDS else 1
    return replace(ability, range=ability.range if aimed else 0, duration=duration, rounds=rounds)
