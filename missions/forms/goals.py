"""The questions that make a goal. Each is asked only of the kinds that it applies to."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.forms.fields import NumberField
from common.forms.rows import BranchingForm
from engine.data.goals import KEYWORD_LENGTH, LAST_ROUND, GoalKind, Task
from engine.data.stats import MOST_CHARACTERS
from engine.planning import MOST_ENEMIES, Lack
from missions.goals import EXPLANATIONS, KINDS, LACKS
from missions.models import MOST_ALLIES, MOST_MARKERS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_ALL = pgettext_lazy("how many", "all")
_AT_OBJECTIVES = (GoalKind.ACTIVATE, GoalKind.HOLD)
# For each number of a task, the field that asks for it in the words of each kind.
_FIELDS: dict[str, dict[GoalKind, str]] = {
    "count": {
        **dict.fromkeys(_AT_OBJECTIVES, "goal_objectives"),
        GoalKind.OPEN: "goal_crates",
        GoalKind.KILL: "goal_enemies",
        GoalKind.CARRY: "goal_objects",
        GoalKind.ESCORT: "goal_allies",
        GoalKind.SURVIVE: "goal_survivors",
        GoalKind.LEAVE: "goal_leavers",
    },
    "objective": {
        **dict.fromkeys(_AT_OBJECTIVES, "goal_objective"),
        **dict.fromkeys((GoalKind.CARRY, GoalKind.ESCORT), "goal_destination"),
        GoalKind.LEAVE: "goal_exit",
    },
    "rounds": {GoalKind.HOLD: "goal_rounds", GoalKind.SURVIVE: "goal_last_round"},
    "keyword": {GoalKind.KILL: "goal_keyword"},
    "deadline": {kind: "goal_deadline" for kind in GoalKind if kind != GoalKind.SURVIVE},
}
ROUND_FIELDS = {name for part in ("rounds", "deadline") for name in _FIELDS[part].values()}
_ASKED = {
    name: ("goal_kind", [kind for kind in fields if fields[kind] == name])
    for fields in _FIELDS.values()
    for name in fields.values()
}


def _optional(most: int, label: "StrOrPromise", hint: "StrOrPromise") -> NumberField:
    return NumberField(1, most, label=label, blank=0, hint=hint)


def answers_for(task: Task) -> dict[str, Any]:
    asked = {fields[task.kind]: part for part, fields in _FIELDS.items() if task.kind in fields}
    return {"goal_kind": task.kind} | {name: getattr(task, part) or "" for name, part in asked.items()}


class GoalForm(BranchingForm):
    asked_when = _ASKED
    optional = ("goal_keyword", "goal_quarry")
    explanations = EXPLANATIONS

    goal_kind = forms.ChoiceField(label=_("How is it scored?"), choices=KINDS.items())
    goal_objectives = _optional(MOST_MARKERS, _("How many objectives?"), _ALL)
    goal_objective = _optional(MOST_MARKERS, _("Or only objective number"), "")
    goal_crates = _optional(MOST_MARKERS, _("How many crates?"), _ALL)
    goal_enemies = _optional(MOST_ENEMIES, _("How many units?"), _ALL)
    goal_keyword = forms.CharField(label=_("Only those with the keyword"), max_length=KEYWORD_LENGTH)
    goal_objects = _optional(MOST_MARKERS, _("How many objects?"), "1")
    goal_allies = _optional(MOST_ALLIES, _("How many allies?"), _ALL)
    goal_destination = _optional(MOST_MARKERS, _("To objective number"), pgettext_lazy("objective", "any"))
    goal_survivors = _optional(MOST_CHARACTERS, _("How many must survive?"), "1")
    goal_leavers = _optional(MOST_CHARACTERS, _("How many must leave?"), _("all the living"))
    goal_exit = _optional(MOST_MARKERS, _("The exit is at objective number"), _("the board's edge"))
    goal_rounds = _optional(LAST_ROUND, _("For how many rounds?"), "1")
    goal_last_round = NumberField(1, LAST_ROUND, label=_("Until the end of round"))
    goal_deadline = _optional(LAST_ROUND, _("By the end of round"), _("no deadline"))

    def goal_fields(self) -> list[forms.BoundField]:
        names = [name for name in self.fields if name.startswith("goal_")]
        return [self[name] for name in sorted(names, key=lambda name: name == "goal_deadline")]

    def task(self) -> Task:
        kind = GoalKind(self.cleaned_data.get("goal_kind", GoalKind.MASTER))
        answers = {part: self.cleaned_data.get(fields.get(kind, "")) for part, fields in _FIELDS.items()}
        parts: dict[str, Any] = {part: answer for part, answer in answers.items() if answer}
        return Task(kind, **parts)

    def clean(self) -> dict[str, Any]:
        answers = super().clean()
        task = self.task()
        if task.kind in _AT_OBJECTIVES and task.objective and task.count > 1:
            self.add_error("goal_objective", _("Say either how many objectives or which one, not both."))
        if task.deadline and task.rounds > task.deadline:
            self.add_error("goal_deadline", LACKS[Lack.TIME])
        return answers
