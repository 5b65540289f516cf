from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.data.cards import MOST_ROUNDS
from engine.data.stats import MOST_CHARACTERS, MOST_UNITS
from missions.models import (
    BRIEFING_LENGTH,
    MOST_MARKERS,
    MOST_SECONDARIES,
    MOST_WAVES,
    EnemyProfile,
    Mission,
    Secondary,
    Wave,
)
from missions.services import save_mission
from stratagems.forms.fields import NameField, NumberField, ProseField, RevisionField
from stratagems.forms.rows import kept, rows_of, too_many
from stratagems.models import TEXT_LENGTH, Deck
from stratagems.owned import Owned

MOST_ENEMIES = MOST_UNITS - MOST_CHARACTERS
_STORED = ("name", "briefing", "primary", "primary_text", "objectives", "crates", "secondaries_drawn", "deck")


def _offer(field: forms.Field, mission: Mission, model: type[Owned]) -> None:
    """The choice is among the things of the mission's owner."""
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = model._default_manager.filter(owner=mission.owner)


class MissionForm(forms.Form):
    revision = RevisionField()
    name = NameField()
    briefing = ProseField(
        label=_("Briefing"),
        max_length=BRIEFING_LENGTH,
        rows=6,
        help_text=_("The story and how to lay out the table. Players can read it once the stage begins."),
    )
    primary = NameField(label=_("Primary goal"))
    primary_text = ProseField(label=_("What must the squad do?"), max_length=TEXT_LENGTH)
    objectives = NumberField(0, MOST_MARKERS, label=_("Objectives"), required=False, blank=0, hint="0")
    crates = NumberField(0, MOST_MARKERS, label=_("Weapon crates"), required=False, blank=0, hint="0")
    secondaries = forms.ModelMultipleChoiceField(
        Secondary.objects.none(),
        label=_("Draw from these"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    secondaries_drawn = forms.TypedChoiceField(
        label=_("How many are drawn?"), coerce=int, choices={n: str(n) for n in range(MOST_SECONDARIES + 1)}
    )
    deck = forms.ModelChoiceField(
        Deck.objects.none(), label=_("Stratagem deck"), required=False, empty_label=_("No deck")
    )

    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        initial = {name: getattr(mission, name) for name in (*_STORED, "revision")}
        super().__init__(
            data, initial=initial | {"secondaries": mission.secondaries.all() if mission.pk else ()}
        )
        _offer(self.fields["secondaries"], mission, Secondary)
        _offer(self.fields["deck"], mission, Deck)

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if "secondaries" in answers and answers.get("secondaries_drawn", 0) > len(answers["secondaries"]):
            self.add_error("secondaries_drawn", _("Tick at least as many secondaries as are drawn."))
        return answers


class WaveForm(forms.Form):
    profile = forms.ModelChoiceField(EnemyProfile.objects.none(), label=_("Enemy"), empty_label=_("Choose…"))
    count = NumberField(1, MOST_ENEMIES, label=_("Units"), initial=1)
    round = NumberField(1, MOST_ROUNDS, label=_("Arrives in round"), initial=1)

    def __init__(self, *args: Any, mission: Mission, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer(self.fields["profile"], mission, EnemyProfile)


class MissionEditor:
    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        self.mission = mission
        self.form = MissionForm(data, mission)
        stored = (
            [dict(wave) for wave in mission.waves.values("profile", "count", "round")] if mission.pk else []
        )
        self.waves = rows_of(WaveForm, most=MOST_WAVES, extra=0 if stored else 1)(
            data,
            prefix="waves",
            initial=stored,
            form_kwargs={"mission": mission},
            error_messages=too_many(gettext("A mission has room for %(num)d rows of enemies at most.")),
        )

    def _waves(self) -> list[Wave]:
        rows = (row.cleaned_data for row in kept(self.waves))
        return [Wave(profile=row["profile"], count=row["count"], round=row["round"]) for row in rows]

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.waves.is_valid()]):
            return False
        if (total := sum(wave.count for wave in self._waves())) > MOST_ENEMIES:
            message = gettext("A mission holds %(most)s enemy units at most, and this one has %(total)s.")
            kept(self.waves)[-1].add_error("count", message % {"most": MOST_ENEMIES, "total": total})
            return False
        return True

    def save(self) -> Mission:
        answers = self.form.cleaned_data
        for name in _STORED:
            setattr(self.mission, name, answers[name])
        return save_mission(self.mission, self._waves(), answers["secondaries"], answers["revision"])
