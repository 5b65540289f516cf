from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from common.forms.fields import InchesField, NameField, NumberField, ProseField, RevisionField
from common.forms.previews import unreadable
from common.forms.rows import BranchingForm, not_removed
from common.owned import TEXT_LENGTH
from engine.card_meaning import as_played, is_idle
from engine.data import cards
from engine.data.base import Side
from engine.data.cards import CardKind, Timing
from engine.data.effects import Condition, Effect, Flawed
from engine.data.powers import MOST_RADIUS, MOST_ROUNDS, Duration, Scope
from rulebook.effects import KINDS, TIMINGS, describe_effect
from rulebook.forms.effects import CONDITION_CHOICES, effect_rows, effects_in
from rulebook.forms.flaws import FLAWS
from stratagems import services
from stratagems.models import Card

_USUAL_ROUNDS = 3
_BLANK = cards.Card("", scope=Scope.UNIT, duration=Duration.ROUNDS, rounds=_USUAL_ROUNDS)
# The editor asks how long a card lasts, and whether it repeats, as one question.
_REPEATING = {"each_round": Duration.ROUNDS, "every_round": Duration.BATTLE}
_DURATIONS = {
    Duration.INSTANT: _("Happens once"),
    Duration.TURN: _("Until this turn ends"),
    Duration.NEXT_TURN: _("Until the end of the target's next turn"),
    Duration.ROUNDS: _("For a number of rounds"),
    Duration.BATTLE: _("For the rest of the battle"),
    "each_round": _("Every round, for a number of rounds"),
    "every_round": _("Every round, for the rest of the battle"),
}
# The questions whose answers can make one another pointless.
_NARROWED = ("scope", "side", "condition", "duration")


class CardForm(BranchingForm):
    revision = RevisionField()
    name = NameField()
    kind = forms.TypedChoiceField(label=_("Kind of card"), choices=KINDS, coerce=CardKind)
    text = ProseField(
        label=_("Text"),
        max_length=TEXT_LENGTH,
        help_text=_("What you read out, or anything that you will apply yourself."),
    )
    timing = forms.TypedChoiceField(label=_("When can it be played?"), choices=TIMINGS, coerce=Timing)
    from_round = NumberField(1, MOST_ROUNDS, label=_("From which round?"))
    scope = forms.TypedChoiceField(
        label=_("Whom does it affect?"),
        coerce=Scope,
        choices={
            Scope.UNIT: _("One unit"),
            Scope.WEAPON: _("One weapon"),
            Scope.SIDE: _("A whole side"),
            Scope.AREA: _("Those near a point"),
            Scope.EVERYONE: _("Everyone"),
        },
    )
    side = forms.TypedChoiceField(
        label=_("On which side?"),
        coerce=Side,
        empty_value=None,
        choices={"": _("Either side"), Side.SQUAD: _("The squad"), Side.ENEMY: _("The enemies")},
    )
    radius = InchesField(1, MOST_RADIUS, label=_("Within how many inches?"), hint='3"')
    condition = forms.TypedChoiceField(
        label=_("On what condition?"),
        coerce=Condition,
        choices=CONDITION_CHOICES,
    )
    keyword = NameField(label=_("Which keyword?"))
    duration = forms.ChoiceField(label=_("How long does it last?"), choices=_DURATIONS)
    rounds = NumberField(
        1,
        MOST_ROUNDS,
        label=_("How many rounds?"),
        help_text=_("The round in which it starts counts as one."),
    )
    delay = NumberField(
        0,
        MOST_ROUNDS - 1,
        blank=0,
        required=False,
        label=_("Rounds to wait before it starts"),
        hint="0",
    )

    asked_when = {
        "side": ("scope", [Scope.UNIT, Scope.WEAPON, Scope.SIDE, Scope.AREA]),
        "radius": ("scope", [Scope.AREA]),
        "keyword": ("condition", [Condition.KEYWORD]),
        "rounds": ("duration", [Duration.ROUNDS, "each_round"]),
    }
    optional = ("side",)


class Draft(NamedTuple):
    """The card as typed so far. With a `problem`, only what is on the card's face means anything.

    `offered` has, for some fields, the answers that would make a difference to this card.
    """

    card: cards.Card
    problem: str = ""
    offered: Mapping[str, list[str]] = {}


def _answers_for(card: cards.Card) -> dict[str, Any]:
    repeating = (answer for answer, lasts in _REPEATING.items() if card.repeats and lasts == card.duration)
    rounds = card.rounds if card.duration == Duration.ROUNDS else _USUAL_ROUNDS
    answers = asdict(card) | {"duration": next(repeating, card.duration), "radius": card.radius or None}
    return answers | {"rounds": rounds}


def _card(answers: Mapping[str, Any]) -> cards.Card:
    """Raises `Flawed`."""
    lasts = answers.get("duration", Duration.INSTANT)
    timing = {"duration": Duration(_REPEATING.get(lasts, lasts)), "repeats": lasts in _REPEATING}
    return cards.Card(**{**answers, "name": answers.get("name") or gettext("New card"), **timing})


def _makes_a_difference(
    effects: tuple[Effect, ...], answers: Mapping[str, Any], field: str, answer: str
) -> bool:
    """The other answers are taken at their most permissive, so that one never locks another."""
    tried = {"effects": effects, "text": answers.get("text", ""), "delay": answers.get("delay", 0)}
    tried |= {"scope": Scope.AREA, "radius": 1, "keyword": "any", "rounds": 2, "duration": Duration.BATTLE}
    if field == "duration":
        tried["scope"] = Scope.AREA if answers.get("scope") == Scope.AREA else Scope.UNIT
    if field == "condition":
        tried["side"] = answers.get("side")
    tried[field] = answer or None
    try:
        card = _card({"side": Side.SQUAD} | tried)
    except Flawed:
        return False
    idle = any(is_idle(card, effect) for effect in effects)
    return not idle and (_answers_for(as_played(card))[field] or "") == answer


class CardEditor:
    def __init__(self, data: QueryDict | None, card: Card) -> None:
        self.card = card
        self._stored = stored = as_played(card.to_engine()) if card.pk else _BLANK
        self.form = CardForm(data, initial=_answers_for(stored) | {"revision": card.revision})
        self.effects = effect_rows(data, stored.effects)

    @cached_property
    def _answers(self) -> dict[str, Any]:
        """The sound ones."""
        if not self.form.is_bound:
            return _answers_for(self._stored) | {"radius": self._stored.radius, "rounds": self._stored.rounds}
        self.form.is_valid()
        answers = {name: value for name, value in self.form.cleaned_data.items() if name != "revision"}
        return answers | {"effects": effects_in(self.effects)}

    def _problem(self) -> tuple[str | None, str] | None:
        """With the field that it belongs to."""
        try:
            card = _card(self._answers)
        except Flawed as flawed:
            field, flaw = FLAWS[flawed.flaw]
            return field, str(flaw)
        if idle := next((effect for effect in card.effects if is_idle(card, effect)), None):
            message = gettext(
                "“%(effect)s” would do nothing to these targets. Change it, the side or the condition."
            )
            return None, message % {"effect": describe_effect(idle)}
        return None

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.effects.is_valid()]):
            return False
        if problem := self._problem():
            self.form.add_error(*problem)
        return not problem

    def save(self) -> Card:
        card = as_played(_card(self._answers))
        return services.save_card(self.card, card, self.form.cleaned_data["revision"])

    def _offered(self) -> dict[str, list[str]]:
        effects, fields = self._answers["effects"], self.form.fields
        answers = {name: [str(answer) for answer, _label in fields[name].choices] for name in _NARROWED}  # type: ignore[attr-defined]
        return {
            name: [answer for answer in among if _makes_a_difference(effects, self._answers, name, answer)]
            for name, among in answers.items()
        }

    def _unreadable(self) -> str:
        # A name is asked for on saving. Until then the card has a stand-in.
        values = unreadable([self.form, *not_removed(self.effects)], leaving_out=["name"])
        return " ".join([*values, *map(str, self.effects.non_form_errors())])

    def draft(self) -> Draft:
        if problem := self._problem():
            face = {name: value for name, value in self._answers.items() if name in ("name", "text", "kind")}
            return Draft(_card(face), f"{self._unreadable()} {problem[1]}".strip(), self._offered())
        return Draft(_card(self._answers), self._unreadable(), self._offered())
