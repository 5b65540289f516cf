from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NameField, NumberField, ProseField, RevisionField
from common.owned import TEXT_LENGTH
from engine.data.goals import GoalKind
from engine.data.powers import MOST_ROUNDS
from engine.planning import MOST_ENEMIES
from missions.boards.data import board_of, markers_on
from missions.forms.goals import GoalForm, answers_for
from missions.forms.library import Library, ProfileSelect
from missions.forms.scaling import PARTY_SIZES
from missions.models import BRIEFING_LENGTH, MOST_MARKERS, MOST_SECONDARIES, EnemyProfile, Secondary
from rulebook.extras.fields import Extras
from rulebook.extras.traits import MISSION, Modules
from stratagems.models import Deck

USUAL_PARTY = 4
STORED = (
    "name",
    "briefing",
    "primary",
    "primary_text",
    "objectives",
    "crates",
    "secondaries_drawn",
    "deck",
    "notes",
    "written_for",
)


def _party_sizes() -> dict[int, str]:
    return {
        n: ngettext("Written for %(count)s character", "Written for %(count)s characters", n) % {"count": n}
        for n in PARTY_SIZES
    } | {0: gettext("The same for any party")}


class MissionForm(GoalForm):
    asked_when = {**GoalForm.asked_when, "goal_quarry": ("goal_kind", [GoalKind.KILL])}

    revision = RevisionField()
    name = NameField()
    briefing = ProseField(
        label=_("Briefing"),
        max_length=BRIEFING_LENGTH,
        rows=6,
        help_text=_("Players can read it once the stage begins. Write *italic* or **bold**."),
    )
    notes = ProseField(
        label=_("Secret notes"), max_length=BRIEFING_LENGTH, rows=3, help_text=_("Only masters see them.")
    )
    primary = NameField(label=_("Primary goal"))
    primary_text = ProseField(label=_("What must the squad do?"), max_length=TEXT_LENGTH)
    goal_quarry = forms.ModelChoiceField(
        EnemyProfile.objects.none(),
        label=_("Which enemies?"),
        empty_label=_("Any enemy"),
        widget=ProfileSelect,
    )
    written_for = forms.TypedChoiceField(
        label=_("Enemy numbers"),
        coerce=int,
        choices=_party_sizes,
        help_text=_(
            "Each row grows or shrinks in proportion to the party, to the nearest unit and never below 1. "
            "A row of one unit stays one."
        ),
    )
    objectives = NumberField(0, MOST_MARKERS, label=_("Objectives"), required=False, blank=0, hint="0")
    crates = NumberField(0, MOST_MARKERS, label=_("Weapon crates"), required=False, blank=0, hint="0")
    secondaries = forms.ModelMultipleChoiceField(
        Secondary.objects.none(),
        label=_("Draw from these"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    secondaries_drawn = forms.IntegerField(
        label=_("How many are drawn, at most?"),
        min_value=0,
        max_value=MOST_SECONDARIES,
        widget=forms.Select(choices=[(n, str(n)) for n in range(1, MOST_SECONDARIES + 1)]),
    )
    deck = forms.ModelChoiceField(
        Deck.objects.none(), label=_("Stratagem deck"), required=False, empty_label=_("No deck")
    )

    def __init__(
        self, data: QueryDict | None, library: Library, modules: Modules = (), new: Sequence[Secondary] = ()
    ) -> None:
        mission = library.mission
        initial = {name: getattr(mission, name) for name in (*STORED, "revision")}
        initial |= answers_for(mission.task) | {"goal_quarry": mission.quarry}
        pool = list(mission.secondaries.all()) if mission.pk else []
        # So that whatever is ticked next is drawn too.
        if mission.secondaries_drawn in (0, len(pool)):
            initial["secondaries_drawn"] = MOST_SECONDARIES
        super().__init__(data, initial=initial | {"secondaries": [*pool, *new]})
        library.offer(self.fields["secondaries"], Secondary)
        library.offer(self.fields["deck"], Deck)
        library.offer(self.fields["goal_quarry"], EnemyProfile)
        self._revision, self.on_the_board = mission.revision, markers_on(board_of(mission))
        for name, count in self.on_the_board.items():
            self.initial[name] = count
        self.extras = Extras(self, MISSION, modules, mission.traits)

    def clean(self) -> dict[str, Any]:
        answers = super().clean()
        for name, count in self.on_the_board.items():
            # A form opened before the board was saved has the old numbers.
            if answers.get(name) not in (0, count) and answers.get("revision") == self._revision:
                self.add_error(name, _("The board has %(count)s. Change it there.") % {"count": count})
            answers[name] = count
        answers["secondaries_drawn"] = min(
            answers.get("secondaries_drawn", 0), len(answers.get("secondaries", ()))
        )
        return answers


class WaveForm(forms.Form):
    profile = forms.ModelChoiceField(
        EnemyProfile.objects.none(), label=_("Enemy"), empty_label=_("Choose…"), widget=ProfileSelect
    )
    count = NumberField(1, MOST_ENEMIES, label=_("Units"), initial=1)
    round = NumberField(1, MOST_ROUNDS, label=_("Arrives in round"), initial=1)
    lurking = forms.BooleanField(required=False, label=_("Lurking: players do not know of it"))

    def __init__(self, *args: Any, library: Library, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        library.offer(self.fields["profile"], EnemyProfile)


class AllyForm(forms.Form):
    profile = forms.ModelChoiceField(
        EnemyProfile.objects.none(), label=_("Profile"), empty_label=_("Choose…"), widget=ProfileSelect
    )
    name = NameField(label=_("Its own name, if any"), required=False)

    def __init__(self, *args: Any, library: Library, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        library.offer(self.fields["profile"], EnemyProfile)
