"""Scenes, from their editor and from the API. An input's first byte picks which, and the mission."""

from functools import partial
from typing import Any

from django.core.cache import cache as throttles
from django.urls import reverse
from hypothesis import strategies as st

from benchmarks.fuzz.mutants import as_json, either, files, filled
from benchmarks.fuzz.readers import table
from benchmarks.fuzz.readers.library import FORM_BYTES, as_form, choices_in, filled_in
from benchmarks.fuzz.trial import Bombs, Reader
from engine.data.scenes import MOST_SCENES
from missions.models import Mission
from missions.packs import files as packs
from missions.packs.services import export_pack
from missions.scenes.editor import SceneEditor
from missions.scenes.script import script_of


def _as_mission(mission: dict[str, Any], scenes: Any) -> bytes:
    return as_json(mission | {"scenes": scenes})


class Scenes(Reader):
    runs, refusal = 5000, table.Rejected

    def __init__(self) -> None:
        owner = table.user("Marta")
        self.client = table.client_of(owner)
        self.missions = list(Mission.objects.filter(owner=table.campaign().owner).order_by("pk"))
        self.samples, strategies = [], []
        for number, mission in enumerate(self.missions):
            editors = [SceneEditor(None, None, owner, mission, one.scene.key) for one in script_of(mission)]
            forms = [[each.form, each.deeds.management_form, *each.deeds] for each in editors]
            sent, choices = list(map(filled_in, forms)), choices_in(forms[0])
            self.stored = self.client.get(f"/api/v1/missions/{mission.pk}/").json()
            write = partial(_as_mission, self.stored)
            self.samples += [bytes([2 * number]) + as_form(sent[0])]
            self.samples += [bytes([2 * number + 1]) + write(self.stored["scenes"])]
            ways = files(sent, as_form, choices), files([self.stored["scenes"]], write, choices)
            for way, mutants in enumerate(ways):
                strategies.append(st.tuples(st.just(bytes([2 * number + way])), mutants).map(b"".join))
        self.mutants = either(*strategies)

    def read(self, data: bytes) -> Mission:
        number, by_api = divmod(data[0], 2)
        pk = self.missions[number].pk
        if by_api:
            throttles.clear()
            status = self.client.put(f"/api/v1/missions/{pk}/", data[1:], "application/json").status_code
            assert status in (200, 400, 409, 413, 422), status
        else:
            editor = reverse("missions:new_scene", args=[pk])
            assert table.post_form(self.client, f"{editor}?preview", data[1:]).status_code in (200, 400)
            status = table.post_form(self.client, editor, data[1:]).status_code
            assert status in (200, 302, 400), status
        if status != (200 if by_api else 302):
            raise table.Rejected(status)
        return Mission.objects.get(pk=pk)

    def use(self, result: Mission) -> None:
        """They are worded, a pack carries them, and bots play under them."""
        table.visit(self.client, reverse("missions:scenes", args=[result.pk]))
        packs.read(export_pack([result]))
        table.play(result)

    def bombs(self) -> Bombs:
        head, scene = self.samples[-1][:1], self.stored["scenes"][0]
        ring = [
            scene | {"key": f"s{n}", "when": "after", "after": f"s{(n + 1) % MOST_SCENES}", "number": 0}
            for n in range(MOST_SCENES)
        ]
        return {
            "rows": lambda: self.samples[0] + b"&deeds-TOTAL_FORMS=999999999",
            "text": lambda: filled(FORM_BYTES, self.samples[0] + b"&deeds-0-text=", b"*["),
            "scenes": lambda: head + _as_mission(self.stored, [scene] * 1000),
            "ring": lambda: head + _as_mission(self.stored, ring),
        }
