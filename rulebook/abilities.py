"""A sheet's abilities in the reader's language."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.card_meaning import as_played
from engine.data.abilities import MANY, Ability, Activation, Per, Reach
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.powers import Duration
from rulebook.effects import describe_condition, describe_duration, describe_effect, describe_lasting_effect

ACTIVATIONS = {
    Activation.PASSIVE: _("Always on"),
    Activation.ACTION: _("As an action"),
    Activation.FREE: _("Freely, in its turn"),
    Activation.REACTION: _("When it is attacked"),
}
REACHES = {
    Reach.SELF: _("Itself"),
    Reach.FRIEND: _("A friend, or itself"),
    Reach.FOE: _("A foe"),
    Reach.ATTACKER: _("The attacker"),
    Reach.FRIENDS: _("Itself and its friends"),
    Reach.FOES: _("Its foes"),
    Reach.EVERYONE: _("Everyone"),
}


def describe_uses(ability: Ability) -> str:
    count = ability.uses
    match ability.per:
        case Per.TURN:
            wording = ngettext("%(count)s use a turn", "%(count)s uses a turn", count)
        case Per.ROUND:
            wording = ngettext("%(count)s use a round", "%(count)s uses a round", count)
        case Per.BATTLE:
            wording = ngettext("%(count)s use a battle", "%(count)s uses a battle", count)
    return wording % {"count": count}


def describe_test(ability: Ability) -> str:
    words = {"dice": Dice(ability.test_dice), "need": ability.test_need}
    return gettext("%(need)s+ on %(dice)s") % words if ability.test_dice else ""


def describe_reach(ability: Ability) -> str:
    """Blank for an ability that touches only its bearer."""
    words = {"whom": REACHES[ability.reach], "range": f'{ability.range}"', "radius": f'{ability.radius}"'}
    if ability.reach in MANY and ability.radius:
        if ability.range and not ability.passive:
            return gettext("%(whom)s within %(radius)s of a point up to %(range)s away") % words
        return gettext("%(whom)s within %(radius)s") % words
    if ability.range and ability.reach in (Reach.FRIEND, Reach.FOE):
        return gettext("%(whom)s within %(range)s") % words
    return "" if ability.reach == Reach.SELF else str(words["whom"])


def describe_use(ability: Ability) -> str:
    """How an active ability is used, in one line. Blank for a passive one."""
    parts = (str(ACTIVATIONS[ability.activation]), describe_test(ability), describe_uses(ability))
    return "" if ability.passive else " · ".join(filter(None, parts))


def describe_ability(ability: Ability) -> list[str]:
    """All that the engine does with it, without its text. A reminder has no lines."""
    card = as_played(Card.of(ability.power(Side.SQUAD)))
    lasts = not ability.passive and card.duration != Duration.INSTANT
    lines = (
        describe_use(ability),
        describe_reach(ability),
        describe_condition(ability.condition, ability.keyword),
        *map(describe_lasting_effect if ability.passive else describe_effect, ability.effects),
        describe_duration(card) if lasts else "",
    )
    return [line for line in lines if line]


def ability_in_full(ability: Ability) -> str:
    """All that the engine does with it and then its text, as one paragraph."""
    does = " · ".join(describe_ability(ability))
    return " ".join(filter(None, [does and f"{does}.", *ability.text.split()])) or gettext("A reminder.")
