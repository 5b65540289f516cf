"""A scene's form with its rows of deeds, checked and saved as one."""

from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from characters.forms import Files
from common.forms.previews import unreadable
from common.forms.rows import kept, not_removed, rows_of, too_many
from engine.data.scenes import MOST_DEEDS
from missions.models import Mission
from missions.scenes.forms import DeedForm, SceneForm
from missions.scenes.offered import Offered
from missions.scenes.presets import preset
from missions.scenes.script import Written, script_of
from missions.scenes.services import new_key, save_script, table_with, with_scene
from rulebook.scenes import Sentence, sentences_of

# Removed rows are still posted, and each row has the whole library to choose from.
MOST_POSTED_DEEDS = 4 * MOST_DEEDS


class SceneEditor:
    """With no `key` it writes a new scene, starting from the preset of that name."""

    def __init__(
        self,
        data: QueryDict | None,
        files: "Files | None",
        user: User,
        mission: Mission,
        key: str = "",
        start: str = "",
    ) -> None:
        self.mission, self._script = mission, script_of(mission)
        self.key = key or new_key(mission, self._script)
        self.offered = Offered(mission, self._script, self.key)
        stored = {written.scene.key: written for written in self._script}
        if key and key not in stored:
            raise Http404
        scene, deeds = stored[key] if key else preset(start, self.offered)
        initial = SceneForm.answers_for(scene) | {"revision": mission.revision}
        self.form = SceneForm(data, initial=initial, offered=self.offered)
        self.deeds = rows_of(DeedForm, most=MOST_DEEDS, most_posted=MOST_POSTED_DEEDS)(
            data,
            files,
            prefix="deeds",
            initial=[DeedForm.answers_for(deed) for deed in deeds],
            form_kwargs={"offered": self.offered, "sender": user},
            error_messages=too_many(_("A scene does %(num)d things at most.")),
        )

    def _written(self) -> Written:
        return Written(self.form.scene(self.key), [row.deed() for row in kept(self.deeds)])

    def is_valid(self) -> bool:
        if all([self.form.is_valid(), self.deeds.is_valid()]) and not kept(self.deeds):
            self.form.add_error(None, _("Add at least one thing for the scene to do."))
        return self.form.is_valid() and self.deeds.is_valid()

    def lacking(self) -> list[str]:
        """What must still be filled in before the scene can be put in words."""
        return list(unreadable([self.form, *not_removed(self.deeds)], leaving_out=["name"]))

    def sentence(self) -> Sentence | None:
        if not self.form.is_bound or self.lacking() or not self.deeds.is_valid():
            return None
        table = table_with(self.mission, with_scene(self._script, self._written()))
        return next(one for one in sentences_of(table) if one.key == self.key)

    def save(self) -> str:
        written = self._written()
        save_script(self.mission, with_scene(self._script, written), self.form.cleaned_data["revision"])
        return written.scene.name
