"""Events as sentences."""

from collections.abc import Iterable

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from engine.behaviours.deck import Why
from engine.data.base import Side
from engine.data.battle import Ending
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from engine.data.setup import MarkerKind
from engine.modules.off_table.arrival import FROM_RESERVE
from engine.rules.auras import AURA
from engine.skirmish import Verdict
from engine.views.events import EventView
from engine.views.units import Who
from rulebook.modules import outcomes, phrase
from rulebook.names import choice_name, rule_name, weapon_name
from rulebook.refusals import REASONS

PURPOSES = {
    Purpose.INITIATIVE: gettext_lazy("Initiative"),
    Purpose.ATTACKS: gettext_lazy("Number of attacks"),
    Purpose.HIT: gettext_lazy("Hit roll"),
    Purpose.WOUND: gettext_lazy("Wound roll"),
    Purpose.SAVE: gettext_lazy("Saving throw"),
    Purpose.DAMAGE: gettext_lazy("Damage roll"),
    Purpose.HEALING: gettext_lazy("Healing roll"),
    Purpose.CHARGE: gettext_lazy("Charge roll"),
    Purpose.EVASION: gettext_lazy("Evasion"),
    Purpose.NERVE: gettext_lazy("Shock test"),
    Purpose.TEST: pgettext_lazy("a die to pass", "Test"),
    Purpose.DRAW: gettext_lazy("Card draw"),
    Purpose.TRAY: gettext_lazy("Dice tray"),
    Purpose.EXTRA_HITS: gettext_lazy("Extra hits"),
    Purpose.IGNORE: gettext_lazy("Ignoring wounds"),
    Purpose.ABILITY: gettext_lazy("Ability test"),
}
ENDINGS = {
    Ending.WIPED_OUT: gettext_lazy("Every character has fallen."),
    Ending.ROUND_LIMIT: gettext_lazy("The last round is over."),
    Ending.CALLED: gettext_lazy("The battle is brought to an end."),
    Ending.LEFT: gettext_lazy("No character is left on the board."),
    Ending.DECIDED: gettext_lazy("Every mission card is settled."),
    Ending.GIVEN_UP: gettext_lazy("The squad gives up."),
    Ending.SCENE: gettext_lazy("And so the battle ends."),
    Ending.ROUTED: gettext_lazy("No enemy is left."),
}
VERDICTS = {
    Verdict.WIN: pgettext_lazy("verdict", "Victory"),
    Verdict.PARTIAL: pgettext_lazy("verdict", "Partial victory"),
    Verdict.DRAW: pgettext_lazy("verdict", "Draw"),
    Verdict.LOSS: pgettext_lazy("verdict", "Defeat"),
}
FACTS = {
    "half_range": gettext_lazy("Within half range"),
    "stationary": gettext_lazy("Did not move"),
    "models": gettext_lazy("Models attacking"),
    "gap": gettext_lazy("Inches to cover"),
    "rubble": gettext_lazy("Craters or rubble between"),
    "crossing": gettext_lazy("Passes next to"),
}
FIELDS = {
    "wounds_left": gettext_lazy("Wounds left"),
    "models": gettext_lazy("Models left"),
    "initiative": gettext_lazy("Initiative"),
    "revealed": gettext_lazy("Values revealed"),
    "nerve": gettext_lazy("Shock test passed"),
    "shots_left": gettext_lazy("Shots left"),
    "reloaded": gettext_lazy("Reloaded before"),
    "skill": gettext_lazy("Skill"),
    "round": gettext_lazy("Round"),
    "taken": gettext_lazy("Taken"),
    "carried": gettext_lazy("Still carried"),
    "uses": gettext_lazy("Uses left"),
}


def name(who: Who | None) -> str:
    if who is None:
        return _("The master")
    if who.marker:
        numbered = _("Crate %(number)s") if who.marker == MarkerKind.CRATE else _("Objective %(number)s")
        return _noted(numbered % {"number": who.number}, who.name)
    return f"{who.name} {who.number}" if who.number else who.name or "?"


def emblem_key(who: Who) -> str:
    """An enemy's key lasts for one battle. Its name is what it shares with its kind, and with the library."""
    return who.name if who.side == Side.ENEMY else who.key


def labelled(marker: Who) -> str:
    """A marker's number, with the label that it has on the board."""
    return _noted(str(marker.number), marker.name)


def names(whos: tuple[Who, ...]) -> str:
    return ", ".join(map(name, whos))


def numbers(models: Iterable[int]) -> str:
    return ", ".join(map(str, models))


def ending(how: Ending, *, skirmish: bool) -> str:
    return _("The leader has fallen.") if skirmish and how == Ending.WIPED_OUT else str(ENDINGS[how])


def inches(distance: float) -> str:
    return number_format(distance, 1 if distance % 1 else 0) + '"'


def field_name(field: str) -> str:
    return str(FIELDS.get(field) or rule_name(choice_name(field)))


def _cause(event: EventView) -> str:
    return event.label or (rule_name(event.rule) if event.rule else "")


def _noted(text: str, note: object) -> str:
    return f"{text} ({note})" if note else text


def aim(target: Who | None, weapon: str | None) -> str:
    """The unit that a card is on, with its weapon if the card is on that."""
    return _noted(name(target), weapon is not None and weapon_name(weapon))


def _roll(event: EventView) -> str:
    title = _noted(str(PURPOSES[event.purpose or Purpose.TEST]), _cause(event))
    count = event.amount
    if count is None:
        return f"{name(event.unit)} · {title}"
    if event.purpose == Purpose.CHARGE:
        result = inches(count)
    elif event.purpose == Purpose.ABILITY and event.need:
        result = (_("%(total)s, passed") if count >= event.need.value else _("%(total)s, failed")) % {
            "total": count
        }
    elif event.purpose == Purpose.NERVE:
        result = pgettext("of a test", "passed") if count else pgettext("of a test", "failed")
    elif event.purpose == Purpose.TEST and (words := outcomes(event.rule)):
        result = words[bool(count)]
    elif event.need or event.purpose in (Purpose.HIT, Purpose.WOUND, Purpose.SAVE):
        result = ngettext("%(count)s success", "%(count)s successes", count) % {"count": count}
    else:
        result = str(count)
    return f"{name(event.unit)} · {title}{f' {event.need.value}+' if event.need else ''}: {result}"


def _count(event: EventView) -> str:
    if event.purpose != Purpose.SAVE or not event.left:
        return _roll(event)
    failed = ngettext("%(count)s failed", "%(count)s failed", event.left) % {"count": event.left}
    return f"{_roll(event)}, {failed}"


def _result(event: EventView) -> str:
    if event.purpose == Purpose.HIT:
        return _("%(unit)s hits %(target)s") if event.success else _("%(unit)s misses %(target)s")
    return _("%(unit)s · %(test)s: passed") if event.success else _("%(unit)s · %(test)s: failed")


def _damage(event: EventView) -> str:
    if event.amount is None:
        return _("%(target)s is wounded")
    if event.models and (event.left or event.slain > 1):
        return ngettext(
            "%(target)s loses model %(models)s", "%(target)s loses models %(models)s", event.slain
        )
    if event.slain and (event.left or event.slain > 1):
        return ngettext("%(target)s loses %(slain)s model", "%(target)s loses %(slain)s models", event.slain)
    return ngettext("%(target)s loses %(amount)s wound", "%(target)s loses %(amount)s wounds", event.amount)


def _healing(event: EventView) -> str:
    if event.unit and event.unit != event.target and event.left:
        return _("%(unit)s heals %(target)s to %(left)s")
    return _("%(target)s is healed to %(left)s") if event.left else _("%(target)s is healed")


_REASONS_FOR_A_CARD = {
    Why.ABOUT_TO_ACT: gettext_lazy("Why: %(target)s is about to act"),
    Why.IN_THE_ATTACK: gettext_lazy("Why: it bears on this attack"),
    Why.HURT: gettext_lazy("Why: %(target)s is the worst hurt"),
    Why.WEAKEST: gettext_lazy("Why: %(target)s is the closest to falling"),
    Why.IN_THE_AREA: gettext_lazy(
        "Why: it can catch %(target)s. Its area is centred where that miniature stands now"
    ),
    Why.TOUCHES_THE_SQUAD: gettext_lazy("Why: it bears on %(amount)s of the squad"),
    Why.TOUCHES_THE_ENEMY: gettext_lazy("Why: it bears on %(amount)s of the enemies"),
    Why.LOSSES: gettext_lazy("Why: the enemy has lost %(amount)s of its units"),
    Why.TABLE_RULE: gettext_lazy("Why: it holds for everybody. Follow its text at the table"),
}


def _card_played(event: EventView) -> str:
    if event.success:
        return _("The deck plays %(label)s on %(aim)s") if event.target else _("The deck plays %(label)s")
    if not event.rule:
        return _("%(unit)s plays %(label)s on %(aim)s") if event.target else _("%(unit)s plays %(label)s")
    aimed = event.target not in (None, event.unit)
    return _("%(unit)s uses %(label)s on %(aim)s") if aimed else _("%(unit)s uses %(label)s")


def _marked(event: EventView) -> str:
    if event.rule == AURA:
        return _("%(unit)s is within %(rule)s") if event.success else _("%(unit)s is out of %(rule)s")
    return "%(unit)s: %(rule)s" if event.success else _("%(unit)s is no longer: %(rule)s")


def _card_struck(event: EventView) -> str:
    if event.units:
        return _("%(label)s strikes %(units)s")
    return _("%(label)s takes effect on %(aim)s") if event.target else _("%(label)s takes effect")


def _correction(event: EventView) -> str:
    if not event.rule:
        return _("Correction for %(unit)s: a hidden value")
    if event.unit and event.unit.marker:
        return _("Correction for %(unit)s: not taken")
    return (
        _("Correction for %(whose)s: %(field)s %(label)s")
        if event.unit
        else _("Correction: it is round %(label)s")
    )


_SENTENCES: dict[Kind, object] = {
    Kind.ROUND_BEGAN: gettext_lazy("Round %(round)s begins"),
    Kind.WENT_FIRST: gettext_lazy("%(unit)s goes first"),
    Kind.TURN_ENDED: gettext_lazy("%(unit)s ends the turn"),
    Kind.ARRIVED: lambda event: (
        _("On the table: %(units)s")
        if event.rule == FROM_RESERVE
        else ngettext("Joining the battle: %(units)s", "Joining the battle: %(units)s", len(event.units))
    ),
    Kind.MOVED: gettext_lazy("%(unit)s moves"),
    Kind.STOPPED: gettext_lazy("%(target)s stops %(unit)s"),
    Kind.EVADED: gettext_lazy("%(unit)s evades %(target)s"),
    Kind.HELD: gettext_lazy("%(unit)s fails to evade"),
    Kind.CHARGE_DECLARED: gettext_lazy("%(unit)s charges %(target)s"),
    Kind.CHARGED: gettext_lazy("%(unit)s reaches %(target)s"),
    Kind.FELL_SHORT: gettext_lazy("%(unit)s does not reach %(target)s"),
    Kind.CONSOLIDATED: gettext_lazy("%(unit)s consolidates toward %(target)s"),
    Kind.ENGAGED: gettext_lazy("%(unit)s engages %(target)s"),
    Kind.DISENGAGED: gettext_lazy("%(unit)s is no longer next to %(target)s"),
    Kind.MARKED: _marked,
    Kind.NEARED: lambda event: (
        _("%(unit)s is next to %(target)s")
        if event.success
        else _("%(unit)s is no longer next to %(target)s")
    ),
    Kind.MEASURED: "%(unit)s · %(fact)s",
    Kind.ATTACK_DECLARED: gettext_lazy("%(unit)s attacks %(target)s with %(weapon)s"),
    Kind.CALLED_OFF: gettext_lazy("%(unit)s does not go through with it"),
    Kind.RESULT_GIVEN: _result,
    Kind.DAMAGED: _damage,
    Kind.HEALED: _healing,
    Kind.DIED: gettext_lazy("%(unit)s falls"),
    Kind.REVEALED: lambda event: (
        _("Now in play: %(unit)s") if event.unit.marker else _("The values of %(unit)s are revealed")
    ),
    Kind.SHOCKED: gettext_lazy("Battle shock: %(units)s"),
    Kind.USED: lambda event: "%(unit)s: %(rule)s → %(target)s" if event.target else "%(unit)s: %(rule)s",
    Kind.TOOK: lambda event: (
        _("%(unit)s opens %(target)s")
        if event.rule == MarkerKind.CRATE
        else _("%(unit)s activates %(target)s")
    ),
    Kind.RELOADED: gettext_lazy("%(unit)s reloads %(weapon)s"),
    Kind.EXPIRED: lambda event: _("Over for %(unit)s: %(rule)s") if event.unit else _("Over: %(rule)s"),
    Kind.WENT_BACK: gettext_lazy("%(unit)s goes back to the throw"),
    Kind.SCORED: lambda event: (
        _("Achieved: %(label)s") if event.success else _("No longer achieved: %(label)s")
    ),
    Kind.GOAL_FAILED: gettext_lazy("Failed: %(label)s"),
    Kind.GOAL_REOPENED: gettext_lazy("Open again: %(label)s"),
    Kind.HELD_GROUND: gettext_lazy("The squad holds its ground: %(label)s"),
    Kind.DELIVERED: gettext_lazy("%(unit)s makes a delivery at %(target)s"),
    Kind.BROUGHT_TO_SAFETY: gettext_lazy("%(unit)s brings %(units)s to safety at %(target)s"),
    Kind.LEFT: gettext_lazy("%(unit)s leaves the board"),
    Kind.DREW: lambda event: _("The master draws %(label)s") if event.label else _("The master draws a card"),
    Kind.RESHUFFLED: gettext_lazy("The discards are shuffled into the deck"),
    Kind.CARD_PLAYED: _card_played,
    Kind.DECK_CHOSE: lambda event: _REASONS_FOR_A_CARD[Why(event.rule)],
    Kind.CARD_STRUCK: _card_struck,
    Kind.CARD_ENDED: gettext_lazy("%(label)s is over"),
    Kind.CORRECTED: _correction,
    Kind.LENT: lambda event: (
        _("The player of %(unit)s now runs %(target)s")
        if event.target
        else _("The master takes back the unit that the player of %(unit)s ran")
    ),
    Kind.SCENE_FIRED: gettext_lazy("Scene: %(label)s"),
    Kind.SCENE_STRUCK: lambda event: (
        _("Scene struck out: %(label)s") if event.success else _("Scene put back: %(label)s")
    ),
    Kind.STORY_MARKED: lambda event: (
        _("The story now holds: %(label)s") if event.success else _("The story no longer holds: %(label)s")
    ),
    Kind.SHOWN: lambda event: _("For %(target)s alone: %(label)s") if event.target else "%(label)s",
    Kind.TRANSFORMED: lambda event: (
        _("%(label)s rises again as %(unit)s") if event.success else _("%(label)s turns into %(unit)s")
    ),
    Kind.GOAL_ADDED: gettext_lazy("A new goal: %(label)s"),
    Kind.OVERRULED: gettext_lazy("The master overrules: %(objection)s"),
    Kind.NOTED: lambda event: phrase(event.rule),
}
_WITH_CAUSE = (Kind.DAMAGED, Kind.HEALED, Kind.ARRIVED, Kind.ATTACK_DECLARED)


def fact_name(fact: str) -> str:
    return str(FACTS.get(fact) or phrase(fact))


def fact_answer(fact: str, answer: int) -> str:
    """A module's words for an answer to its own fact. Blank for a plain yes or no."""
    return worded if (worded := phrase(f"{fact}.{answer}")) != f"{fact}.{answer}" else ""


def _fact(event: EventView) -> str:
    fact = f"{fact_name(event.rule)} {name(event.target)}" if event.target else fact_name(event.rule)
    if event.rule in ("gap", "models") or (worded := fact_answer(event.rule, event.amount or 0)):
        return f"{fact}: {event.amount if event.rule in FACTS else worded}"
    answer = pgettext("answer", "yes") if event.amount else pgettext("answer", "no")
    return f"{fact}: {answer}"


class _Blanks(dict[str, object]):
    """Works out only the words that a sentence asks for."""

    def __init__(self, event: EventView) -> None:
        self.event = event

    def __missing__(self, key: str) -> object:
        event = self.event
        match key:
            case "unit" | "target":
                return name(getattr(event, key))
            case "units":
                return names(event.units)
            case "weapon":
                return weapon_name(event.weapon or "")
            case "whose":
                model = event.models and _("Model %(number)s") % {"number": event.models[0]}
                return _noted(name(event.unit), event.weapon or model)
            case "aim":
                return aim(event.target, event.weapon)
            case "models":
                return numbers(event.models)
            case "rule":
                return _cause(event)
            case "test":
                return _noted(str(PURPOSES[event.purpose or Purpose.TEST]), _cause(event))
            case "field":
                return field_name(event.rule)
            case "fact":
                return _fact(event)
            case "objection":
                return REASONS[Code(event.rule)]
        return getattr(event, key)


def sentence(event: EventView, *, skirmish: bool = False) -> str:
    if event.kind == Kind.BATTLE_ENDED:
        return ending(Ending(event.rule), skirmish=skirmish)
    if event.kind == Kind.ROLLED:
        return _roll(event)
    if event.kind == Kind.COUNTED:
        return _count(event)
    pattern = _SENTENCES[event.kind]
    text = str(pattern(event) if callable(pattern) else pattern) % _Blanks(event)
    return _noted(text, _cause(event)) if event.kind in _WITH_CAUSE else text
