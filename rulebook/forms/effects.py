"""The effects editor, which cards, the rows of tables and abilities share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from django import forms
from django.forms.formsets import BaseFormSet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.forms.fields import DiceField, NumberField
from common.forms.rows import MOST_POSTED_ROWS, BranchingForm, kept, rows_of, too_many
from common.validation import at_most, clean_field, require
from engine.data.effects import (
    CHANGEABLE,
    FORBIDDABLE,
    MOST_CHANGE,
    MOST_EFFECTS,
    MOST_REINFORCEMENTS,
    OF_INCOMING_ATTACKS,
    SETTABLE,
    Arms,
    Change,
    Condition,
    Effect,
    FightFirst,
    Flaw,
    Flawed,
    Forbid,
    Harm,
    Heal,
    Reinforce,
    Reroll,
    Rerolled,
)
from engine.data.stats import BOUNDS, CAPPED_STATS, Activity, Stat
from rulebook.effects import ACTIVITIES, CONDITIONS, NEEDED, STATS, describe_effect
from rulebook.forms.flaws import FLAWS

EFFECT_TYPES = {
    "change": _("Change a value"),
    "incoming": _("Change the attacks against it"),
    "reroll": _("Re-roll dice"),
    "fight_first": _("Fight first"),
    "harm": _("Deal mortal wounds"),
    "heal": _("Heal"),
    "forbid": _("Forbid something"),
    "reinforce": _("Bring reinforcements"),
}
CONDITION_CHOICES = {
    Condition.ALWAYS: _("No condition"),
    **CONDITIONS,
    Condition.KEYWORD: _("Only with a keyword"),
}
# All that a sheet can hold by itself.
ON_A_SHEET = tuple(name for name in EFFECT_TYPES if name != "reinforce")
WEAPON_ROLLS = (Rerolled.HIT, Rerolled.WOUND)
_ROLLS = {
    Rerolled.HIT: STATS[Stat.HIT],
    Rerolled.WOUND: STATS[Stat.WOUND],
    Rerolled.SAVE: STATS[Stat.SAVE],
    Rerolled.CHARGE: STATS[Stat.CHARGE],
}
_ARMS = {Arms.ALL: _("All weapons"), Arms.RANGED: _("Ranged weapons"), Arms.MELEE: _("Melee weapons")}
_WITH_ANY_WEAPON = (Stat.STRENGTH, Stat.ATTACKS, Stat.DAMAGE, Stat.AP, Stat.HIT, Stat.WOUND)


class _AmountField(NumberField):
    """It takes `3+` and `6"` as well, since the value that it is for may be either."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(str(value or "").rstrip(" +\"”'") or value)


def _better(stat: Stat) -> int:
    return -1 if stat in NEEDED else 1


class EffectForm(BranchingForm):
    type = forms.ChoiceField(label=_("What happens?"))
    stat = forms.ChoiceField(label=_("Which value?"))
    how = forms.ChoiceField(
        label=_("In what way?"),
        choices={"better": _("Better by"), "worse": _("Worse by"), "set": _("Becomes exactly")},
    )
    amount = _AmountField(0, max(high for _low, high in BOUNDS.values()), label=_("Amount"), initial=1)
    arms = forms.ChoiceField(label=_("Which weapons?"), choices=_ARMS)
    roll = forms.ChoiceField(label=_("Which roll?"))
    which = forms.ChoiceField(
        label=_("Which dice?"), choices={"failed": _("Those that fail"), "ones": _("Only the 1s")}
    )
    roll_arms = forms.ChoiceField(label=_("With which weapons?"), choices=_ARMS)
    activity = forms.ChoiceField(
        label=_("What is forbidden?"), choices={a: ACTIVITIES[a] for a in FORBIDDABLE}
    )
    dice = DiceField(*BOUNDS[Stat.DAMAGE], label=_("How many wounds?"), hint="1, D3, D6+1", initial="1")
    test = forms.TypedChoiceField(
        label=_("Is there a test?"),
        choices={0: _("No test")} | {n: f"{n}+" for n in range(2, 7)},
        coerce=int,
        help_text=_("Each unit rolls a D6. Passing avoids the damage, or earns the healing."),
    )
    count = NumberField(
        1,
        MOST_REINFORCEMENTS,
        label=_("How many units?"),
        initial=1,
        help_text=_("You pick which enemies when you play the card."),
    )

    asked_when = {
        "stat": ("type", ["change", "incoming"]),
        "how": ("type", ["change", "incoming"]),
        "amount": ("stat", [stat for stat in CHANGEABLE if stat not in CAPPED_STATS]),
        "arms": ("stat", _WITH_ANY_WEAPON),
        "roll": ("type", ["reroll"]),
        "which": ("roll", [*WEAPON_ROLLS, Rerolled.SAVE]),
        "roll_arms": ("roll", WEAPON_ROLLS),
        "activity": ("type", ["forbid"]),
        "dice": ("type", ["harm", "heal"]),
        "test": ("type", ["harm", "heal"]),
        "count": ("type", ["reinforce"]),
    }
    optional = ("arms", "roll_arms", "test")
    lower_is_better = NEEDED

    def __init__(
        self,
        *args: Any,
        types: Iterable[str],
        stats: Iterable[Stat],
        rolls: Iterable[Rerolled],
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.offer("type", {name: EFFECT_TYPES[name] for name in types})
        self.offer("stat", {stat: STATS[stat] for stat in stats})
        self.offer("roll", {roll: _ROLLS[roll] for roll in rolls})
        self.narrow("stat", {s: {"type": ["change"]} for s in CHANGEABLE if s not in OF_INCOMING_ATTACKS})
        self.fields["stat"].widget.attrs["data-usually-set"] = f"{Stat.INVULNERABLE} {Stat.IGNORE_WOUNDS}"
        self.narrow("how", {"set": {"type": ["change"], "stat": SETTABLE}})

    def clean(self) -> dict[str, Any]:
        answers = super().clean()
        if not self.errors:
            try:
                answers["effect"] = _effect(answers)
            except Flawed as flawed:
                self._complain(flawed.flaw, answers)
        return answers

    def _complain(self, flaw: Flaw, answers: dict[str, Any]) -> None:
        field, message = FLAWS[flaw]
        low, high = BOUNDS[answers["stat"]] if flaw == Flaw.OUT_OF_BOUNDS else (1, MOST_CHANGE)
        self.add_error(field, message % {"low": low, "high": high})


def _effect(answers: dict[str, Any]) -> Effect:
    match answers["type"]:
        case "change" | "incoming":
            stat, arms = Stat(answers["stat"]), Arms(answers.get("arms") or Arms.ALL)
            sign = {"better": _better(stat), "worse": -_better(stat), "set": 1}[answers["how"]]
            amount, incoming = sign * answers.get("amount", 1), answers["type"] == "incoming"
            return Change(stat, amount, answers["how"] == "set", arms, incoming)
        case "reroll":
            arms = Arms(answers.get("roll_arms") or Arms.ALL)
            return Reroll(Rerolled(answers["roll"]), answers.get("which") == "ones", arms)
        case "fight_first":
            return FightFirst()
        case "forbid":
            return Forbid(Activity(answers["activity"]))
        case "harm":
            return Harm(answers["dice"], answers["test"] or 0)
        case "heal":
            return Heal(answers["dice"], answers["test"] or 0)
    return Reinforce(answers["count"])


def effect_answers(effect: Effect) -> dict[str, Any]:
    match effect:
        case Change(stat, amount, replaces, arms, incoming):
            how = "set" if replaces else "better" if amount * _better(stat) > 0 else "worse"
            kind = "incoming" if incoming else "change"
            return {"type": kind, "stat": stat, "how": how, "amount": abs(amount), "arms": arms}
        case Reroll(roll, ones_only, arms):
            which = "ones" if ones_only else "failed"
            return {"type": "reroll", "roll": roll, "which": which, "roll_arms": arms}
        case FightFirst():
            return {"type": "fight_first"}
        case Forbid(activity):
            return {"type": "forbid", "activity": activity}
        case Harm(dice, test) | Heal(dice, test):
            return {"type": "harm" if isinstance(effect, Harm) else "heal", "dice": str(dice), "test": test}
        case Reinforce(count):
            return {"type": "reinforce", "count": count}


def _covers(wide: Reroll, narrow: Reroll) -> bool:
    same_dice = wide.roll == narrow.roll and wide.arms in (Arms.ALL, narrow.arms)
    return same_dice and (narrow.ones_only or not wide.ones_only)


def _overlap(one: Effect, other: Effect) -> bool:
    """Whether the two could be written as one, or the later would undo the earlier."""
    if isinstance(one, Change) and isinstance(other, Change):
        same_arms = one.arms == other.arms or Arms.ALL in (one.arms, other.arms)
        return (one.stat, one.incoming) == (other.stat, other.incoming) and same_arms
    if isinstance(one, Reroll) and isinstance(other, Reroll):
        return _covers(one, other) or _covers(other, one)
    both = {one, other}
    return isinstance(one, Forbid | FightFirst) and (
        len(both) == 1 or both == {Forbid(Activity.MOVE), Forbid(Activity.CHARGE)}
    )


def overlap_problem(effects: Iterable[Effect]) -> str:
    """Names two effects that overlap. Blank if none do."""
    for one, other in combinations(effects, 2):
        if _overlap(one, other):
            message = gettext("“%(one)s” and “%(other)s” overlap. Write them as one effect.")
            return message % {"one": describe_effect(one), "other": describe_effect(other)}
    return ""


class EffectRows(BaseFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        if problem := overlap_problem(effects_in(self)):
            raise forms.ValidationError(problem)


def effect_rows(
    data: Mapping[str, Any] | None,
    effects: Sequence[Effect],
    *,
    types: Iterable[str] = tuple(EFFECT_TYPES),
    stats: Iterable[Stat] = CHANGEABLE,
    rolls: Iterable[Rerolled] = tuple(Rerolled),
    prefix: str = "effects",
    most_posted: int = MOST_POSTED_ROWS,
) -> "BaseFormSet[EffectForm]":
    return rows_of(EffectForm, most=MOST_EFFECTS, base=EffectRows, most_posted=most_posted)(
        data,
        prefix=prefix,
        initial=[effect_answers(effect) for effect in effects],
        form_kwargs={"types": types, "stats": stats, "rolls": rolls},
        error_messages=too_many(gettext("There can be %(num)d effects at most.")),
    )


def effects_in(rows: "BaseFormSet[EffectForm]") -> tuple[Effect, ...]:
    return tuple(row.cleaned_data["effect"] for row in kept(rows))


def check_effects(thing: str, effects: Collection[Effect]) -> None:
    at_most(MOST_EFFECTS, len(effects), thing, gettext("Effects"))
    field = EffectForm.base_fields["dice"]
    for effect in effects:
        if isinstance(effect, Harm | Heal):
            require(clean_field(field, thing, effect.dice) == effect.dice, thing, field.label)
