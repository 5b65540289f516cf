"""One ability in a sheet's editor, with its own effects and its preview."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.forms.formsets import BaseFormSet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from common.forms.fields import InchesField, NameField, NumberField, ProseField
from common.forms.previews import unreadable
from common.forms.rows import BranchingForm, not_removed
from common.owned import TEXT_LENGTH
from engine.card_meaning import ability_as_played, is_idle
from engine.data import abilities
from engine.data.abilities import MANY, MOST_TEST_DICE, MOST_USES, Ability, Activation, Per, Reach
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.effects import MOST_EFFECTS, Condition, Flaw, Flawed, defends
from engine.data.powers import MOST_RADIUS, MOST_ROUNDS, Duration
from engine.data.stats import BOUNDS, Stat
from rulebook.abilities import ACTIVATIONS, REACHES, describe_ability
from rulebook.effects import describe_effect
from rulebook.forms.effects import CONDITION_CHOICES, ON_A_SHEET, EffectForm, effect_rows, effects_in
from rulebook.forms.flaws import FLAWS

# Removed rows are still posted. Lists within a list multiply, so these allow fewer of them than others do.
POSTED_TO_A_ROW = 3

_ACTIVE = [way for way in Activation if way != Activation.PASSIVE]
_FOES = (Reach.FOE, Reach.FOES)
_TEST_DICE = {str(count): str(Dice(count)) for count in range(1, MOST_TEST_DICE + 1)}
_DURATIONS = {
    Duration.INSTANT: _("Happens once"),
    Duration.ATTACK: _("For that attack"),
    Duration.TURN: _("Until this turn ends"),
    Duration.NEXT_TURN: _("Until the end of the target's next turn"),
    Duration.ROUNDS: _("For a number of rounds"),
    Duration.BATTLE: _("For the rest of the battle"),
}


class Preview(NamedTuple):
    """`offered` has, for some fields, the answers that would make a difference, the likeliest first."""

    lines: list[str]
    problem: str
    offered: Mapping[str, list[str]]


def ability_answers(ability: Ability) -> dict[str, Any]:
    """What the form's own fields show of an ability."""
    blank_if_none = {name: getattr(ability, name) or None for name in ("range", "radius", "test_need")}
    answers = asdict(ability) | blank_if_none | {"test_dice": str(ability.test_dice)}
    del answers["effects"]
    return answers


def _ability(answers: Mapping[str, Any]) -> Ability:
    """Raises `Flawed`."""
    given = {name: answers[name] for name in Ability.__struct_fields__ if answers.get(name)}
    given |= {"name": given.get("name", ""), "test_dice": int(given.get("test_dice", 0))}
    return Ability(**given)


def idle_problem(ability: Ability) -> str:
    """Names an effect that would never do anything, whichever side the bearer fought on. Blank if none."""
    cards = [Card.of(ability.power(side)) for side in Side]
    for effect in ability.effects:
        if all(is_idle(card, effect) for card in cards):
            message = gettext("“%(effect)s” would do nothing on this condition.")
            return message % {"effect": describe_effect(effect)}
    return ""


def _makes_a_difference(answers: Mapping[str, Any], field: str, answer: str) -> bool:
    """The other answers are taken at their most permissive, so that one never locks another."""
    tried = {name: answers.get(name) for name in ("activation", "text", "effects")}
    try:
        ability = _ability(tried | {"keyword": "any", "duration": Duration.BATTLE, field: answer})
    except Flawed:
        return False
    return not idle_problem(ability) and getattr(ability_as_played(ability), field) == answer


def _likeliest_first(answers: Mapping[str, Any]) -> list[Duration]:
    """In its bearer's turn nobody else attacks or moves, so most effects on others must outlast that turn."""
    guards = [defends(effect) for effect in answers.get("effects", ())]
    felt_now = (
        not any(guards)
        if answers.get("reach") == Reach.SELF
        else all(guards) and answers.get("reach") in _FOES
    )
    return sorted(_DURATIONS, key=lambda duration: duration == Duration.TURN and not felt_now)


class AbilityForm(BranchingForm):
    """It cleans to `ability`, as well as to its fields."""

    name = NameField(label=_("The ability’s name"))
    activation = forms.TypedChoiceField(
        label=_("How is it used?"), choices=ACTIVATIONS, coerce=Activation, initial=Activation.PASSIVE
    )
    text = ProseField(
        label=_("Text"),
        max_length=TEXT_LENGTH,
        help_text=_("What you read out, or anything that you will apply yourself."),
    )
    of_class = forms.BooleanField(required=False, label=_("This is the class’s ability"))
    reach = forms.TypedChoiceField(
        label=_("Whom does it affect?"), choices=REACHES, coerce=Reach, initial=Reach.SELF
    )
    radius = InchesField(1, MOST_RADIUS, label=_("Within how many inches?"), hint='6"')
    range = InchesField(
        *BOUNDS[Stat.RANGE],
        label=_("How far away can it be aimed?"),
        help_text=_("If blank, one unit may be anywhere, and an area is around the bearer."),
    )
    duration = forms.TypedChoiceField(
        label=_("How long does it last?"), choices=_DURATIONS, coerce=Duration, initial=Duration.INSTANT
    )
    rounds = NumberField(
        1,
        MOST_ROUNDS,
        initial=1,
        label=_("How many rounds?"),
        help_text=_("The round in which it starts counts as one."),
    )
    test_dice = forms.ChoiceField(
        label=_("Does using it take a test?"), choices={"0": _("No test"), **_TEST_DICE}, initial="0"
    )
    test_need = NumberField(2, 6 * MOST_TEST_DICE, label=_("What total passes it?"))
    uses = NumberField(1, MOST_USES, initial=1, label=_("How many uses?"))
    per = forms.TypedChoiceField(
        label=_("In what time?"),
        coerce=Per,
        initial=Per.TURN,
        choices={Per.TURN: _("Each turn"), Per.ROUND: _("Each round"), Per.BATTLE: _("Each battle")},
    )
    condition = forms.TypedChoiceField(
        label=_("On what condition?"),
        choices=CONDITION_CHOICES,
        coerce=Condition,
        initial=Condition.ALWAYS,
        help_text=_("It is asked of each unit that the ability affects."),
    )
    keyword = NameField(label=_("Which keyword?"))

    asked_when = {
        "radius": ("reach", MANY),
        "range": ("reach", [Reach.FRIEND, Reach.FOE, *MANY]),
        "duration": ("activation", _ACTIVE),
        "rounds": ("duration", [Duration.ROUNDS]),
        "test_dice": ("activation", _ACTIVE),
        "test_need": ("test_dice", _TEST_DICE),
        "uses": ("activation", _ACTIVE),
        "per": ("activation", _ACTIVE),
        "keyword": ("condition", [Condition.KEYWORD]),
    }
    optional = ("radius", "range")

    def __init__(self, *args: Any, with_class: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ways = abilities.REACHES.items()
        self.narrow("reach", {one: {"activation": [w for w, can in ways if one in can]} for one in Reach})
        self.fields["condition"].widget.attrs["data-usual"] = Condition.ALWAYS
        if not with_class:
            del self.fields["of_class"]

    @cached_property
    def _stored(self) -> Ability:
        stored: Ability = self.initial.get("ability", Ability(""))
        return stored

    @cached_property
    def effects(self) -> "BaseFormSet[EffectForm]":
        # A row that has come back with an error carries the text "False".
        removed = forms.BooleanField().to_python(self.data.get(self.add_prefix("DELETE")))
        posted = self.is_bound and not removed
        return effect_rows(
            self.data if posted else None,
            () if self.is_bound else self._stored.effects,
            types=ON_A_SHEET,
            prefix=self.add_prefix("effects"),
            most_posted=POSTED_TO_A_ROW * MOST_EFFECTS,
        )

    def has_changed(self) -> bool:
        return super().has_changed() or bool(not_removed(self.effects))

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.effects.is_valid()])

    def clean(self) -> dict[str, Any]:
        answers = super().clean()
        if answers.get("activation") == Activation.PASSIVE:
            answers.pop("range", None)
            self.errors.pop("range", None)
        answers["effects"] = effects_in(self.effects)
        # The preview needs no name.
        if self.effects.is_valid() and set(self.errors) <= {"name"}:
            self._assemble(answers)
        return answers

    def _assemble(self, answers: dict[str, Any]) -> None:
        try:
            ability = _ability(answers)
        except Flawed as flawed:
            self.add_error(*FLAWS[flawed.flaw])
            return
        if ability.reach in MANY and ability.range and not ability.radius:
            self.add_error(*FLAWS[Flaw.NEEDS_RADIUS])
        elif problem := idle_problem(ability):
            self.add_error("condition", problem)
        else:
            answers["ability"] = ability_as_played(ability)

    def _problem(self) -> str:
        values = unreadable([self, *not_removed(self.effects)], leaving_out=["name"])
        return " ".join([*values, *map(str, self.effects.non_form_errors())])

    @cached_property
    def preview(self) -> Preview:
        if self.is_bound:
            problem = self._problem()
            answers, ability = self.cleaned_data, self.cleaned_data.get("ability")
        else:
            problem, answers, ability = "", asdict(self._stored), self._stored
        offered = {
            name: [str(answer) for answer in among if _makes_a_difference(answers, name, answer)]
            for name, among in (("duration", _likeliest_first(answers)), ("condition", CONDITION_CHOICES))
        }
        return Preview(describe_ability(ability) if ability else [], problem, offered)
