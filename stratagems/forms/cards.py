from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from engine.data import cards
from engine.data.base import Side
from engine.data.cards import MOST_RADIUS, MOST_ROUNDS, CardKind, Duration, Scope, Timing
from engine.data.effects import Condition, Flawed
from stratagems import services
from stratagems.forms.effects import effect_rows, effects_in
from stratagems.forms.fields import InchesField, NameField, NumberField, ProseField, RevisionField
from stratagems.forms.flaws import FLAWS
from stratagems.forms.rows import BranchingForm
from stratagems.models import TEXT_LENGTH, Card
from stratagems.words import CONDITIONS, KINDS, TIMINGS

_BLANK = cards.Card("", scope=Scope.UNIT, duration=Duration.ROUNDS)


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
        choices={
            Condition.ALWAYS: _("No condition"),
            **CONDITIONS,
            Condition.KEYWORD: _("Only with a keyword"),
        },
    )
    keyword = NameField(label=_("Which keyword?"))
    duration = forms.TypedChoiceField(
        label=_("How long does it last?"),
        coerce=Duration,
        choices={
            Duration.INSTANT: _("Happens once"),
            Duration.TURN: _("Until this turn ends"),
            Duration.NEXT_TURN: _("Until the end of the target's next turn"),
            Duration.ROUNDS: _("For a number of rounds"),
            Duration.BATTLE: _("For the rest of the battle"),
        },
    )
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
    repeats = forms.BooleanField(label=_("It strikes again at the start of each round"))

    asked_when = {
        "side": ("scope", [Scope.UNIT, Scope.WEAPON, Scope.SIDE, Scope.AREA]),
        "radius": ("scope", [Scope.AREA]),
        "keyword": ("condition", [Condition.KEYWORD]),
        "rounds": ("duration", [Duration.ROUNDS]),
        "repeats": ("duration", [Duration.ROUNDS, Duration.BATTLE]),
    }
    optional = ("side",)


class Draft(NamedTuple):
    """With a `problem`, only the card's name, kind and text mean anything."""

    card: cards.Card
    problem: str = ""


class CardEditor:
    def __init__(self, data: QueryDict | None, card: Card) -> None:
        self.card = card
        self._stored = stored = card.to_engine() if card.pk else _BLANK
        initial = asdict(stored) | {"radius": stored.radius or None, "revision": card.revision}
        self.form = CardForm(data, initial=initial)
        self.effects = effect_rows(data, stored.effects)

    @cached_property
    def _answers(self) -> dict[str, Any]:
        """The sound ones, as arguments for the engine's card."""
        if not self.form.is_bound:
            return asdict(self._stored)
        self.form.is_valid()
        answers = {name: value for name, value in self.form.cleaned_data.items() if name != "revision"}
        return answers | {"effects": effects_in(self.effects)}

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.effects.is_valid()]):
            return False
        try:
            cards.Card(**self._answers)
        except Flawed as flawed:
            self.form.add_error(*FLAWS[flawed.flaw])
            return False
        return True

    def save(self) -> Card:
        return services.save_card(self.card, cards.Card(**self._answers), self.form.cleaned_data["revision"])

    def draft(self) -> Draft:
        answers = dict(self._answers)
        answers["name"] = answers.get("name") or gettext("New card")
        try:
            return Draft(cards.Card(**answers))
        except Flawed as flawed:
            face = {name: value for name, value in answers.items() if name in ("name", "text", "kind")}
            return Draft(cards.Card(**face), str(FLAWS[flawed.flaw][1]))
