"""The card for whatever the battle is waiting for, with the four ways to roll."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from battles.habits import WAYS, Habits
from battles.models import Habit
from battles.pages.abilities import auras_in_an_attack
from battles.pages.along import AlongRow, along_row
from battles.pages.buttons import Button, choice_label, encode, mark_terms, marks, toggle, weapon_of
from battles.pages.odds import Odds, odds_of
from engine.core.hooks import RULES
from engine.data import commands as do
from engine.data.commands import Counted
from engine.data.effects import Reroll, Rerolled
from engine.data.numbers import ONES, Modifier
from engine.data.prompts import CROSSING, GAP, MODELS, Purpose, Topic
from engine.game import Option
from engine.rules.auras import AURA
from engine.rules.terrain import ELEVATED, HALF_HIDDEN
from engine.views.battle import BattleView
from engine.views.controls import Answers
from engine.views.prompts import AttackView, PickView, QuestionView, ThrowView
from engine.views.units import Tag, UnitView
from rulebook.effects import describe_effect
from rulebook.log_lines import fact_name, inches, name, numbers
from rulebook.modules import outcomes, phrase

MOST_RESULTS = 30
MOST_COUNTS = 61
Way = Habit.Way
_COUNTED = {
    Counted.HIT: gettext_lazy("Hits"),
    Counted.WOUND: pgettext_lazy("successes to wound", "Wounds"),
    Counted.SAVE: gettext_lazy("Failed saves"),
    Counted.IGNORE: gettext_lazy("Wounds ignored"),
}
_REFS = {
    Purpose.NERVE: "SHOCK-3",
    Purpose.EVASION: "ENG-3",
    Purpose.SAVE: "ATK-8",
    Purpose.IGNORE: "ABIL-7",
    Purpose.ABILITY: "ABIL-5",
}
_BY_THEIR_RULE = (Purpose.TEST, Purpose.WOUND, Purpose.SAVE)


@dataclass
class ThrowCard:
    """The card of an open throw.

    What depends on a hidden unit is marked, so that the master's screen can hide it from onlookers.
    """

    ref: str
    attacker_hidden: bool
    any_hidden: bool
    results: list[Button] = field(default_factory=list)
    harms: list[Button] = field(default_factory=list)
    # In place of the harms while secrets are hidden, since those tell of the attacker's weapon.
    any_harms: list[Button] = field(default_factory=list)
    # The models that may be hurt out of turn, with the PF that each may lose.
    apart: list[tuple[int, range]] = field(default_factory=list)
    reveal: Button | None = None
    facts: list[Button] = field(default_factory=list)
    toggles: list[Button] = field(default_factory=list)
    crossings: list[Button] = field(default_factory=list)
    models: list[Button] = field(default_factory=list)
    gaps: list[Button] = field(default_factory=list)
    weapons: list[Button] = field(default_factory=list)
    traits: list[Tag] = field(default_factory=list)
    # In words, for those who throw real dice.
    rerolls: list[str] = field(default_factory=list)
    along: list[AlongRow] = field(default_factory=list)
    # Its weapon is counted for the whole unit, so `models` are copies of that.
    copies: bool = False
    odds: Odds | None = None
    # Each has a caption. `wounds` take the place of the harms when the target's player throws the saves.
    counts: tuple[str, list[Button]] | None = None
    wounds: tuple[str, list[Button]] | None = None
    # The ways to answer with real dice, and the one that is open.
    ways: dict[str, object] = field(default_factory=dict)
    way: str = ""
    rolls: list[Button] = field(default_factory=list)
    # The throw is another player's own, so it is answered here only on purpose.
    held: bool = False
    # What its question mark explains.
    terms: str = ""


def _harm(lost: int, wounds: tuple[int, ...], models: int, falling: tuple[int, ...] = ()) -> Button:
    slain, damage = 0, lost
    while slain < len(wounds) and damage >= wounds[slain]:
        slain, damage = slain + 1, damage - wounds[slain]
    text = str(lost)
    if models > 1 and lost:
        fallen = ngettext("%(count)s model", "%(count)s models", slain) % {"count": slain}
        if falling and slain < models:
            fallen += f" ({numbers(falling[:slain])})"
        left = _("down to 🩸%(wounds)s") % {"wounds": wounds[slain] - damage} if damage else ""
        text = " · ".join(filter(None, (f"−{fallen}" if slain else "", left)))
    dead = slain == models
    result = do.Result(success=True, damage=damage, slain=slain)
    hint = ngettext("Hit for %(count)s damage", "Hit for %(count)s damage", lost) % {"count": lost}
    return Button(text, encode(result), "harm", hint, str(lost) if lost < 10 else "", icon="skull" * dead)


def _trait(modifier: Modifier, *units: UnitView) -> Tag:
    """What a master wrote is told in that master's words."""
    held = (tag for unit in units for tag in (*unit.abilities, *unit.conditions))
    written = (tag for tag in held if modifier.label and tag.label == modifier.label)
    return next(written, Tag(modifier.rule, RULES[modifier.rule].family, modifier.label))


def _rerolls(attack: AttackView) -> list[str]:
    """Those that a master wrote, whose names say nothing of what they do."""
    aim, harm = attack.to_hit, attack.to_harm
    given = {
        Rerolled.HIT: aim.miss_rerolls if aim else (),
        Rerolled.WOUND: harm.wound_rerolls if harm else (),
        Rerolled.SAVE: harm.save_rerolls if harm else (),
    }
    return [
        describe_effect(Reroll(roll, ones_only=all(one.amount == ONES for one in found)))
        for roll, found in given.items()
        if any(one.label for one in found)
    ]


def _attack(card: ThrowCard, view: BattleView, throw: ThrowView, attack: AttackView) -> None:
    target = view.units[attack.target.key]
    card.odds = odds_of(attack, target.models) if throw.opening and throw.count else None
    found: list[Modifier] = []
    if aim := attack.to_hit:
        found += [*aim.spare_dice.modifiers, *aim.rerolls.modifiers, *aim.miss_rerolls]
    if harm := attack.to_harm:
        found += [*harm.extra_hits.modifiers, *(harm.wounds_critically or harm.wounds_plainly)]
        found += [*harm.wound_rerolls, *harm.allows_no_save, *harm.save_rerolls]
    attacker = view.units[attack.attacker.key]
    card.traits = list(dict.fromkeys(_trait(modifier, attacker, target) for modifier in found))
    card.rerolls = _rerolls(attack)
    card.along = [along_row(view, weapon) for weapon in attack.along if weapon.mine]
    weapons = attacker.values.weapons if attacker.values else ()
    card.copies = any(weapon.key == attack.weapon_key and weapon.count for weapon in weapons)
    terms = ["throws", "ways", *(mark_terms(view) if throw.opening and attack.ranged else ())]
    card.terms = " ".join([*terms, "odds"] if throw.opening else terms)
    if throw.opening and attack.ranged:
        (cover,) = marks(view, target.who.key, HALF_HIDDEN)
        card.toggles.append(replace(cover, label=_("Target half hidden")))
        card.toggles += marks(view, attack.attacker.key, ELEVATED)
    if throw.opening:
        card.toggles += auras_in_an_attack(attacker, target)
    # With the attacker's numbers hidden, only the faces can tell how its own dice went.
    if not throw.takes_result or (aim is None and throw.purpose != Purpose.SAVE):
        return
    if throw.purpose in (Purpose.ATTACKS, Purpose.HIT) and not (throw.has_hit or (aim and aim.need is None)):
        card.results.append(Button(_("Missed"), encode(do.Result(success=False)), key="m"))
    if target.hidden:
        card.reveal = Button(_("Hit"), encode(do.Result(success=True)))
    if target.values:
        wounds = attack.to_harm.wounds if attack.to_harm else (target.values.wounds_left,)
        possible = attack.losses or range(sum(wounds) + 1)
        card.harms = [_harm(lost, wounds, target.models, attack.falling) for lost in possible[:MOST_RESULTS]]
        card.apart = [(model, range(min(left, MOST_RESULTS) + 1)) for model, left in attack.apart]
        if card.attacker_hidden and not target.hidden:
            card.any_harms = [
                _harm(lost, wounds, target.models) for lost in range(sum(wounds) + 1)[:MOST_RESULTS]
            ]


def _counts(throw: ThrowView, of: Counted, possible: range) -> tuple[str, list[Button]]:
    """Saves go by how many failed, since those are the dice that hurt."""
    shown = {throw.count - n if of == Counted.SAVE else n: n for n in possible}
    buttons = [
        Button(str(n), encode(do.Count(of, successes)), "harm", key=str(n) if n < 10 else "")
        for n, successes in sorted(shown.items())
    ]
    return str(_COUNTED[of]), buttons[:MOST_COUNTS]


def _ways(card: ThrowCard, throw: ThrowView, answers: Answers, habits: Habits) -> None:
    counts, saved_by_hand = answers.counts, throw.attack and throw.attack.target.key in habits.savers
    if of := next(iter(counts), None):
        card.counts = _counts(throw, of, counts[of])
    if saved_by_hand and Counted.WOUND in counts:
        card.wounds, card.harms, card.apart = _counts(throw, Counted.WOUND, counts[Counted.WOUND]), [], []
    offered = {
        Way.OUTCOME.value: card.results or card.harms or card.reveal or card.wounds,
        Way.COUNT.value: card.counts,
        Way.FACES.value: throw.count,
    }
    card.ways = {way: WAYS[way] for way, something in offered.items() if something}
    usual = (
        Way.COUNT.value if habits.way == Way.OUTCOME and of in (Counted.SAVE, Counted.IGNORE) else habits.way
    )
    if not (usual == Way.APP and throw.count):
        card.way = usual if usual in card.ways else next(iter(card.ways), "")
    if throw.count and not card.gaps:
        card.rolls = [Button(_("Roll"), encode(do.ServerRoll()), "primary", key="r", icon="dices", id="roll")]
        if answers.end:
            card.rolls.append(
                Button(_("Roll and end"), encode(answers.end, do.ServerRoll()), "strike", key="f")
            )


def _facts(card: ThrowCard, view: BattleView, throw: ThrowView) -> None:
    for fact in throw.facts:
        if fact.name == MODELS:
            counts = range(fact.low, fact.high + 1)
            card.models = [toggle(str(n), do.Measure({MODELS: n}), on=n == fact.value) for n in counts]
        elif fact.high == 1 and fact.name != GAP and (fact.name == CROSSING or not fact.unit):
            text = name(view.units[fact.unit].who) if fact.unit else fact_name(fact.name)
            flip = toggle(text, do.Measure({fact.key: 1 - fact.value}), on=bool(fact.value))
            (card.crossings if fact.unit else card.facts).append(flip)


def _charge(card: ThrowCard, throw: ThrowView, longest: int) -> None:
    gap = next(fact.value for fact in throw.facts if fact.name == GAP)
    if not throw.count:
        likely = int(gap <= longest)
        card.results[likely] = replace(card.results[likely], css="primary")
    elif not gap:
        card.gaps = [
            Button(inches(n), encode(do.Measure({GAP: n}), do.ServerRoll())) for n in range(1, longest + 1)
        ]


def _outcomes(throw: ThrowView) -> tuple[str, str]:
    if throw.purpose == Purpose.CHARGE:
        return _("Falls short"), _("Reaches")
    return outcomes(throw.rule) or (_("Failed"), _("Passed"))


def throw_card(
    view: BattleView, throw: ThrowView, options: list[Option], answers: Answers, habits: Habits
) -> ThrowCard:
    attacker = throw.attack.attacker if throw.attack else throw.unit
    involved = [view.units[who.key] for who in (throw.unit, throw.target) if who]
    ref = (
        RULES[throw.rule].ref
        if throw.rule in RULES and throw.purpose in _BY_THEIR_RULE and not throw.attack
        else _REFS.get(throw.purpose, "CAMP-5")
    )
    secrets = bool(view.master)
    card = ThrowCard(
        ref, secrets and view.units[attacker.key].hidden, secrets and any(u.hidden for u in involved)
    )
    if not throw.mine:
        return card
    _facts(card, view, throw)
    if throw.attack:
        _attack(card, view, throw, throw.attack)
        changes = (option.command for option in options if isinstance(option.command, do.Measure))
        unit = throw.attack.attacker.key
        card.weapons = [
            Button(weapon_of(view, unit, c.weapon), encode(c), "small", icon="arrow-left-right")
            for c in changes
            if all(c.weapon != along.weapon_key for along in throw.attack.along)
        ]
    elif throw.takes_result:
        failed, passed = _outcomes(throw)
        card.results = [
            Button(failed, encode(do.Result(success=False)), key="m"),
            Button(passed, encode(do.Result(success=True)), key="p"),
        ]
    if throw.charge and throw.opening:
        _charge(card, throw, throw.charge.longest)
    _ways(card, throw, answers, habits)
    card.held = (
        secrets and throw.purpose in (Purpose.SAVE, Purpose.IGNORE) and throw.unit.key in habits.savers
    )
    return card


def question_card(view: BattleView, question: QuestionView) -> dict[str, Any]:
    blanks = {"unit": name(question.unit), "target": name(question.target), "inches": question.inches}
    text = {
        Topic.ONES: _("%(unit)s shot into a melee. How many 1s fell to hit?"),
        Topic.CRITICALS: _("%(unit)s: how many of those were critical?"),
        Topic.REACHES: _('Does %(inches)s" bring %(unit)s within 1" of %(target)s?')
        if question.inches is not None
        else _('Does %(unit)s get within 1" of %(target)s?'),
        Topic.AMMUNITION: _('Is there fresh ammunition within 1" of %(unit)s?'),
        Topic.RULE: phrase(question.rule),
    }[question.topic]
    labels = [choice_label(view, choice) for choice in question.choices] or [_("No"), _("Yes")]
    if question.topic in (Topic.ONES, Topic.CRITICALS):
        labels = [str(n) for n in range((question.high or 0) + 1)]
    buttons = [
        Button(
            label,
            encode(do.Answer(n)),
            "primary" if n == question.likely else "",
            key=str(n) if n < 10 else "",
        )
        for n, label in enumerate(labels[:MOST_RESULTS])
    ]
    return {
        "text": text % (blanks | {"inches": "?" if question.inches is None else question.inches}),
        "buttons": buttons,
    }


def pick_card(view: BattleView, pick: PickView) -> dict[str, Any]:
    buttons = [Button(name(who), encode(do.Choose((who.key,)))) for who in pick.among]
    if pick.topic == Topic.RULE:
        return {
            "text": phrase(pick.rule) % {"unit": name(pick.unit), "inches": pick.inches},
            "buttons": buttons,
        }
    if pick.topic in (Topic.READER, Topic.CARD_TARGET):
        text = (
            _("Who reads “%(name)s”?") if pick.topic == Topic.READER else _("On whom is “%(name)s” played?")
        )
        return {"text": text % {"name": pick.label}, "buttons": buttons, "secret": bool(view.master)}
    if pick.topic == Topic.AROUND and pick.unit:
        centre = pick.unit.name if pick.rule else name(pick.unit)
        text = _('%(card)s: who is within %(inches)s" of %(unit)s?')
        secret = view.master and pick.rule == AURA and view.units[pick.unit.key].hidden
        return {"text": text % {"card": pick.label, "inches": pick.inches, "unit": centre}, "secret": secret}
    if pick.centre:
        text = _('%(card)s: who is within %(inches)s" of where %(unit)s stood when it was played?')
        return {"text": text % {"card": pick.label, "inches": pick.inches, "unit": name(pick.centre)}}
    if pick.many:
        text = _('%(card)s: who is within %(inches)s" of the point?') % {
            "card": pick.label,
            "inches": pick.inches,
        }
        return {"text": text}
    return {"text": _("Friendly fire: which ally is hit?"), "buttons": buttons}
