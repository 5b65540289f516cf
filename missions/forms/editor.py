"""A mission's form with its rows of enemies and allies, checked and saved as one."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import QueryDict
from django.utils.translation import gettext

from accounts.models import User
from common.forms.previews import unreadable
from common.forms.rows import kept, not_removed, rows_of, too_many
from engine.data.setup import HouseRules
from engine.names import free_name
from engine.planning import MOST_ENEMIES
from missions.copies import own_copy
from missions.forms.goals import ROUND_FIELDS
from missions.forms.library import Library
from missions.forms.missions import STORED, AllyForm, MissionForm, WaveForm
from missions.forms.scaling import Scaling, scaling
from missions.goals import LACKS
from missions.models import MOST_ALLIES, MOST_WAVES, Ally, EnemyProfile, Mission, Secondary, Wave
from missions.scenes.script import Script, script_of
from missions.services import primary_lacks, save_mission
from rulebook.extras.traits import Modules


class MissionEditor:
    def __init__(
        self,
        data: QueryDict | None,
        mission: Mission,
        modules: Modules = (),
        masters: Collection[User] = (),
        round_limit: int = 0,
        made: QueryDict | None = None,
        script: Script | None = None,
    ) -> None:
        """The things of the campaign's `masters` are offered too.

        `made` names each `secondary` and `profile` that was just written for this mission.
        A `script` takes the place of its scenes.
        """
        self.mission, self.library = mission, Library(mission, masters)
        self._script, made = script, made or QueryDict()
        self.form = MissionForm(
            data, self.library, modules, self.library.find(Secondary, made.getlist("secondary"))
        )
        stored: list[dict[str, Any]] = (
            [dict(wave) for wave in mission.waves.values("profile", "count", "round", "lurking")]
            if mission.pk
            else []
        )
        # The library has no house rules, and leaves alone what a campaign with longer battles has written.
        written = (mission.task.rounds, mission.task.deadline, *(wave["round"] for wave in stored))
        self.round_limit = round_limit or max(HouseRules().round_limit, *written)
        listed = [wave["profile"] for wave in stored]
        for profile in self.library.find(EnemyProfile, made.getlist("profile"))[: MOST_WAVES - len(stored)]:
            if profile.pk not in listed:
                stored.append({"profile": profile.pk, "count": 1, "round": 1})
        self.waves = rows_of(WaveForm, most=MOST_WAVES, extra=0 if stored else 1)(
            data,
            prefix="waves",
            initial=stored,
            form_kwargs={"library": self.library},
            error_messages=too_many(gettext("A mission has room for %(num)d rows of enemies at most.")),
        )
        allies = [dict(ally) for ally in mission.allies.values("profile", "name")] if mission.pk else []
        self.allies = rows_of(AllyForm, most=MOST_ALLIES)(
            data,
            prefix="allies",
            initial=allies,
            form_kwargs={"library": self.library},
            error_messages=too_many(gettext("A mission has room for %(num)d allies at most.")),
        )

    def profiles(self) -> list[tuple[int, str]]:
        return [(profile.pk, self.library.label(profile)) for profile in self.library.things(EnemyProfile)]

    def _waves(self) -> list[Wave]:
        rows = (row.cleaned_data for row in kept(self.waves))
        return [Wave(**{name: row[name] for name in WaveForm.base_fields}) for row in rows]

    def _allies(self) -> list[Ally]:
        rows = (row.cleaned_data for row in kept(self.allies))
        return [Ally(profile=row["profile"], name=row["name"]) for row in rows]

    def _filled(self, mission: Mission) -> Mission:
        answers = self.form.cleaned_data
        for name in STORED:
            setattr(mission, name, answers[name])
        mission.task, mission.quarry = self.form.task(), answers.get("goal_quarry")
        mission.traits = self.form.extras.over(self.mission.traits)
        return mission

    def scaling(self) -> Scaling:
        """The enemies for each size of party, from the rows that are valid so far."""
        if not self.form.is_bound:
            stored = list(self.mission.waves.select_related("profile")) if self.mission.pk else []
            return scaling(stored, self.mission.written_for, self.allies.initial_form_count())
        self.form.is_valid()
        return scaling(self._waves(), self.form.cleaned_data.get("written_for", 0), len(self._allies()))

    def left_out_of_scaling(self) -> list[str]:
        return list(unreadable(not_removed(self.waves), leaving_out=["profile"]))

    def _fits_the_rounds(self) -> bool:
        rounds: list[tuple[Form, str]] = [(row, "round") for row in kept(self.waves)]
        rounds += [(self.form, name) for name in ROUND_FIELDS]
        late = [
            (form, name) for form, name in rounds if (form.cleaned_data.get(name) or 0) > self.round_limit
        ]
        message = gettext("Battles end after round %(limit)s. A campaign’s house rules can change that.")
        for form, name in late:
            form.add_error(name, message % {"limit": self.round_limit})
        return not late

    def is_valid(self) -> bool:
        if not all([self.form.is_valid(), self.waves.is_valid(), self.allies.is_valid()]):
            return False
        if not self._fits_the_rounds():
            return False
        waves, allies = self._waves(), self._allies()
        most = MOST_ENEMIES - len(allies)
        if (total := sum(wave.count for wave in waves)) > most:
            message = gettext("A mission holds %(most)s enemy units at most, and this one has %(total)s.")
            kept(self.waves)[-1].add_error("count", message % {"most": most, "total": total})
            return False
        script = script_of(self.mission) if self._script is None else self._script
        if lacking := primary_lacks(self._filled(Mission()), waves, allies, script):
            self.form.add_error("goal_kind", LACKS[lacking])
        return not lacking

    @transaction.atomic
    def save(self) -> Mission:
        answers, mission = self.form.cleaned_data, self._filled(self.mission)
        waves, allies, owner = self._waves(), self._allies(), mission.owner
        rows: list[Wave | Ally] = [*waves, *allies]
        for row in rows:
            row.profile = own_copy(owner, row.profile)
        mission.quarry = own_copy(owner, mission.quarry) if mission.quarry else None
        mission.deck = own_copy(owner, mission.deck) if mission.deck else None
        pool = [own_copy(owner, secondary) for secondary in answers["secondaries"]]
        # A board saved meanwhile is no conflict, since the form does not hold it.
        current = mission.edited <= answers["revision"] <= mission.revision
        return save_mission(
            mission, waves, pool, mission.revision if current else answers["revision"], allies, self._script
        )

    def save_outline(self) -> Mission:
        """A new mission's name and texts alone, so that its board can be drawn before the rest is sound."""
        for name in ("name", "briefing", "notes", "primary_text"):
            setattr(self.mission, name, self.form.cleaned_data.get(name, ""))
        self.mission.name = free_name(
            self.mission.name or gettext("New mission"), self.mission.names_in_library()
        )
        self.mission.primary = self.form.cleaned_data.get("primary", self.mission.name)
        return save_mission(self.mission, (), ())
