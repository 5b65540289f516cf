"""Cards and effects in the reader's language."""

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.card_meaning import as_played, is_idle, only_for_characters
from engine.data.base import Side
from engine.data.cards import Card, CardKind, Timing
from engine.data.effects import (
    Arms,
    Change,
    Condition,
    Effect,
    FightFirst,
    Forbid,
    Harm,
    Heal,
    Reinforce,
    Reroll,
    Rerolled,
)
from engine.data.powers import Duration, Scope
from engine.data.stats import CAPPED_STATS, NO_SAVE, SHEET_VALUES, Activity, Stat

STATS = {
    Stat.MOVE: _("Movement"),
    Stat.STRENGTH: _("Strength"),
    Stat.TOUGHNESS: _("Toughness"),
    Stat.WOUNDS: _("Wounds"),
    Stat.MELEE_SKILL: _("Melee skill"),
    Stat.BALLISTIC_SKILL: _("Ballistic skill"),
    Stat.SAVE: pgettext_lazy("value on a sheet", "Save"),
    Stat.INVULNERABLE: _("Invulnerable save"),
    Stat.IGNORE_WOUNDS: _("Ignores wounds"),
    Stat.RANGE: _("Range"),
    Stat.ATTACKS: _("Attacks"),
    Stat.DAMAGE: _("Damage"),
    Stat.AP: _("AP"),
    Stat.MAGAZINE: _("Magazine"),
    Stat.HIT: _("Hit roll"),
    Stat.WOUND: _("Wound roll"),
    Stat.CHARGE: _("Charge roll"),
}
# A die must reach these, so a lower number is the better one.
NEEDED = tuple(value.stat for value in SHEET_VALUES if "+" in value.unit)
IN_INCHES = (*(value.stat for value in SHEET_VALUES if value.unit == '"'), Stat.RANGE)

ACTIVITIES = {
    Activity.ACTION: _("Actions"),
    Activity.MOVE: _("Moving"),
    Activity.SHOOT: _("Shooting"),
    Activity.CHARGE: _("Charging"),
    Activity.FIGHT: _("Fighting in melee"),
    Activity.TACTICS: _("Tactics"),
    Activity.CONSOLIDATE: _("Consolidating"),
    Activity.BE_SHOT: _("Being shot at"),
}
_FORBIDDEN = {
    Activity.ACTION: _("Cannot take actions"),
    Activity.MOVE: _("Cannot move, charge or consolidate"),
    Activity.SHOOT: _("Cannot shoot"),
    Activity.CHARGE: _("Cannot charge"),
    Activity.FIGHT: _("Cannot fight in melee"),
    Activity.TACTICS: _("Cannot use tactics"),
}
_REROLLS = {
    (Rerolled.HIT, False): _("Re-rolls failed hit rolls"),
    (Rerolled.HIT, True): _("Re-rolls 1s to hit"),
    (Rerolled.WOUND, False): _("Re-rolls failed wound rolls"),
    (Rerolled.WOUND, True): _("Re-rolls 1s to wound"),
    (Rerolled.SAVE, False): _("Re-rolls failed saves"),
    (Rerolled.SAVE, True): _("Re-rolls 1s to save"),
    (Rerolled.CHARGE, False): _("Re-rolls a failed charge"),
}
_INCOMING = {
    Arms.ALL: _("Attacks against it: %(change)s"),
    Arms.RANGED: _("Shots against it: %(change)s"),
    Arms.MELEE: _("Melee attacks against it: %(change)s"),
}
KINDS = {
    CardKind.MODIFIER: pgettext_lazy("kind of card", "Modifier"),
    CardKind.ENVIRONMENTAL: pgettext_lazy("kind of card", "Environmental"),
    CardKind.AREA: pgettext_lazy("kind of card", "Area"),
    CardKind.PSIONIC: pgettext_lazy("kind of card", "Psionic"),
    CardKind.TIMED: pgettext_lazy("kind of card", "Timed"),
}
TIMINGS = {
    Timing.ANY: _("At any time"),
    Timing.ROUND_START: _("At the start of a round"),
    Timing.ENEMY_TURN: _("In an enemy's turn"),
    Timing.SQUAD_TURN: _("In a turn of the squad"),
    Timing.ATTACK: _("When an attack is declared"),
}
CONDITIONS = {
    Condition.WOUNDED: _("Only if wounded"),
    Condition.UNHURT: _("Only if unhurt"),
    Condition.SHOCKED: _("Only if shocked"),
    Condition.ENGAGED: _("Only if engaged"),
    Condition.UNENGAGED: _("Only if not engaged"),
    Condition.COVERED: _("Only if in cover"),
    Condition.EXPOSED: _("Only if in the open"),
    Condition.ELEVATED: _("Only if elevated"),
}
_TARGETS = {
    (Scope.UNIT, None): _("One unit"),
    (Scope.UNIT, Side.SQUAD): _("One unit of the squad"),
    (Scope.UNIT, Side.ENEMY): _("One enemy unit"),
    (Scope.WEAPON, None): _("One weapon"),
    (Scope.WEAPON, Side.SQUAD): _("One weapon of the squad"),
    (Scope.WEAPON, Side.ENEMY): _("One enemy weapon"),
    (Scope.AREA, None): _("Everyone within %(distance)s of a point"),
    (Scope.AREA, Side.SQUAD): _("The squad's units within %(distance)s of a point"),
    (Scope.AREA, Side.ENEMY): _("Enemies within %(distance)s of a point"),
}
_SIDES = {None: _("Everyone"), Side.SQUAD: _("The whole squad"), Side.ENEMY: _("All enemies")}


def notation(stat: Stat, value: int) -> str:
    if stat in NEEDED:
        return "–" if value == NO_SAVE else f"{value}+"
    return f'{value}"' if stat in IN_INCHES else str(value)


def _describe_change(change: Change) -> str:
    words = {"value": STATS[change.stat], "amount": abs(change.amount)}
    if change.replaces and change.stat in NEEDED and change.amount == NO_SAVE:
        return gettext("%(value)s: none") % words
    if change.replaces:
        words["amount"] = notation(change.stat, change.amount)
        return gettext("%(value)s becomes %(amount)s") % words
    if change.stat in NEEDED and change.amount < 0:
        return gettext("%(value)s better by %(amount)s") % words
    if change.stat in NEEDED:
        return gettext("%(value)s worse by %(amount)s") % words
    sign = "+" if change.amount > 0 else "−"
    text = f"{STATS[change.stat]} {sign}{notation(change.stat, abs(change.amount))}"
    if change.stat in CAPPED_STATS and abs(change.amount) > 1:
        return gettext("%(change)s, but all bonuses together give %(sign)s1 at most") % {
            "change": text,
            "sign": sign,
        }
    return text


def _describe_rolled(effect: Harm | Heal) -> str:
    words, most = {"dice": effect.dice, "test": effect.test}, effect.dice.highest
    if isinstance(effect, Harm) and effect.test:
        wording = ngettext(
            "%(dice)s mortal wound, avoided on %(test)s+",
            "%(dice)s mortal wounds, avoided on %(test)s+",
            most,
        )
    elif isinstance(effect, Harm):
        wording = ngettext("%(dice)s mortal wound", "%(dice)s mortal wounds", most)
    elif effect.test:
        wording = ngettext(
            "Regains %(dice)s wound on %(test)s+", "Regains %(dice)s wounds on %(test)s+", most
        )
    else:
        wording = ngettext("Regains %(dice)s wound", "Regains %(dice)s wounds", most)
    return wording % words


def _with_arms(change: str, arms: Arms) -> str:
    if arms == Arms.RANGED:
        return gettext("%(change)s with ranged weapons") % {"change": change}
    return gettext("%(change)s with melee weapons") % {"change": change} if arms == Arms.MELEE else change


def describe_effect(effect: Effect) -> str:
    match effect:
        case Change(incoming=True):
            return _INCOMING[effect.arms] % {"change": _describe_change(effect)}
        case Change():
            return _with_arms(_describe_change(effect), effect.arms)
        case Reroll():
            return _with_arms(str(_REROLLS[effect.roll, effect.ones_only]), effect.arms)
        case FightFirst():
            return gettext("Fights first when attacked in melee")
        case Forbid():
            return str(_FORBIDDEN[effect.activity])
        case Harm() | Heal():
            return _describe_rolled(effect)
        case Reinforce(count=count):
            wording = ngettext("%(count)s enemy unit arrives", "%(count)s enemy units arrive", count)
            return wording % {"count": count}


def describe_effects(card: Card) -> list[str]:
    """A card's effects as sentences, each with whatever limits it on this card."""
    card = as_played(card)

    def limited(effect: Effect) -> str:
        words = {"effect": describe_effect(effect)}
        if is_idle(card, effect):
            return gettext("%(effect)s: no effect on these targets") % words
        if only_for_characters(effect) and card.side != Side.SQUAD:
            return gettext("%(effect)s, for characters only") % words
        if effect in card.lasting or card.duration == Duration.INSTANT:
            return words["effect"]
        return (gettext("%(effect)s, each round") if card.repeats else gettext("%(effect)s, once")) % words

    return list(map(limited, card.effects))


def describe_lasting_effect(effect: Effect) -> str:
    """An effect on a table's row as a sentence. Its damage and healing come with each round."""
    if isinstance(effect, Harm | Heal):
        return gettext("Each round: %(effect)s") % {"effect": describe_effect(effect)}
    return describe_effect(effect)


def describe_condition(condition: Condition, keyword: str = "") -> str:
    if condition == Condition.KEYWORD:
        return gettext("Only with the keyword “%(keyword)s”") % {"keyword": keyword}
    return str(CONDITIONS.get(condition, ""))


def describe_timing(card: Card) -> str:
    if card.from_round == 1:
        return str(TIMINGS[card.timing])
    return gettext("%(timing)s, from round %(round)s") % {
        "timing": TIMINGS[card.timing],
        "round": card.from_round,
    }


def describe_target(card: Card) -> str:
    """Whom a card touches. Blank for one that only brings reinforcements."""
    if card.effects and all(isinstance(effect, Reinforce) for effect in card.effects):
        return ""
    card = as_played(card)
    if card.scope in (Scope.SIDE, Scope.EVERYONE):
        return str(_SIDES[card.side])
    return _TARGETS[card.scope, card.side] % {"distance": f'{card.radius}"'}


def describe_delay(card: Card) -> str:
    if not card.delay:
        return ""
    wording = ngettext(
        "Takes effect after %(count)s round", "Takes effect after %(count)s rounds", card.delay
    )
    return wording % {"count": card.delay}


def describe_duration(card: Card) -> str:
    card = as_played(card)
    match card.duration:
        case Duration.ATTACK:
            return gettext("For that attack")
        case Duration.INSTANT:
            return gettext("Happens once")
        case Duration.TURN:
            return gettext("Until this turn ends")
        case Duration.NEXT_TURN:
            return gettext("Until the end of the target's next turn")
        case Duration.BATTLE if card.repeats:
            return gettext("Every round, for the rest of the battle")
        case Duration.BATTLE:
            return gettext("For the rest of the battle")
        case Duration.ROUNDS if card.rounds == 1:
            return gettext("Until the round ends")
        case Duration.ROUNDS if card.repeats:
            return gettext("Every round, for %(count)s rounds") % {"count": card.rounds}
        case Duration.ROUNDS:
            return gettext("For %(count)s rounds") % {"count": card.rounds}
