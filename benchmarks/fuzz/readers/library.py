"""Boards and cards, through their editors."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.template.loader import render_to_string
from django.urls import reverse
from msgspec.structs import replace

import engine
from battles import validation
from benchmarks.fuzz.mutants import as_json, files, filled
from benchmarks.fuzz.readers import table
from benchmarks.fuzz.trial import Bombs, Reader
from engine.data.commands import MASTER, PlayCard
from missions.boards.data import LARGEST_SIDE, MOST_PIECES, board_of
from missions.models import Mission
from stratagems.forms.cards import CardEditor
from stratagems.models import Card

FORM_BYTES = 800_000


def as_form(fields: dict[str, Any]) -> bytes:
    flat = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    return urlencode(flat, doseq=True, errors="surrogatepass").encode()


def filled_in(forms: Iterable[Any]) -> dict[str, str]:
    """What a browser would send from them, left untouched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: "" if value is None else str(value) for name, value in values.items()}


def choices_in(forms: Iterable[Any]) -> list[str]:
    fields = (field for form in forms for field in form.fields.values())
    return [str(value) for field in fields for value, _label in getattr(field, "choices", ())]


class Boards(Reader):
    runs, refusal = 2000, table.Rejected

    def __init__(self) -> None:
        missions = Mission.objects.filter(owner=table.campaign().owner).order_by("pk")
        boards = [msgspec.json.decode(mission.board) for mission in missions]
        self.mission, self.client = missions[0], table.client_of(table.user("Marta"))
        self.samples, self.mutants = [as_json(boards[0])], files(boards)

    def read(self, data: bytes) -> Mission:
        body = as_form({"board": data, "revision": self.mission.revision})
        preview, editor = (
            reverse(f"missions:{n}", args=[self.mission.pk]) for n in ("board_preview", "board")
        )
        assert table.post_form(self.client, preview, body).status_code in (200, 400)
        if (status := table.post_form(self.client, editor, body).status_code) != 302:
            assert status in (200, 400)
            raise table.Rejected(status)
        return Mission.objects.get(pk=self.mission.pk)

    def use(self, result: Mission) -> None:
        assert board_of(result)
        table.visit(self.client, reverse("missions:board_map", args=[result.pk]))

    def bombs(self) -> Bombs:
        corners = [[n, n * n / 5] for n in range(24)]
        zones = [{"kind": "zone", "side": "party", "points": corners}] * MOST_PIECES
        return {
            "nesting": lambda: b'{"pieces":[{"x":' + b"[" * FORM_BYTES,
            "pieces": lambda: filled(FORM_BYTES, b'{"pieces":[', b'{"kind":"crate","x":1,"y":1},'),
            "zones": lambda: as_json({"width": LARGEST_SIDE, "depth": LARGEST_SIDE, "pieces": zones}),
        }


class Cards(Reader):
    runs, refusal = 2000, table.Rejected

    def __init__(self) -> None:
        self.state, self.client = table.opening(), table.client_of(table.user("Marta"))
        forms = [filled_in(self._forms(card)) for card in Card.objects.order_by("pk")]
        choices = choices_in(self._forms(Card.objects.earliest("pk")))
        self.samples, self.mutants = list(map(as_form, forms)), files(forms, as_form, choices)

    def _forms(self, card: Card) -> list[Any]:
        editor = CardEditor(None, card)
        return [editor.form, editor.effects.management_form, *editor.effects]

    def read(self, data: bytes) -> Card:
        # Or most would be refused for a name that is taken.
        Card.objects.update(name="")
        assert table.post_form(self.client, reverse("stratagems:preview"), data).status_code in (200, 400)
        if (status := table.post_form(self.client, reverse("stratagems:new_card"), data).status_code) != 302:
            assert status in (200, 400)
            raise table.Rejected(status)
        return Card.objects.latest("pk")

    def use(self, result: Card) -> None:
        """It is worded, then played as soon as it can be, and bots play on under it."""
        render_to_string("stratagems/_preview.html", {"draft": CardEditor(None, result).draft()})
        hand = replace(self.state.cards, all=(result.to_engine(),), hand=(0,), deck=(), discards=())
        for driver in table.moments(replace(self.state, cards=hand), 25):
            options = engine.options(driver.battle, MASTER) if driver.battle.cards.hand else []
            if plays := [one.command for one in options if isinstance(one.command, PlayCard)]:
                driver.send(MASTER, plays[:1])
        validation.check_events(driver.battle, driver.events)
        validation.rehearse(driver.battle)

    def bombs(self) -> Bombs:
        return {
            "rows": lambda: self.samples[0] + b"&effects-TOTAL_FORMS=999999999",
            "fields": lambda: filled(FORM_BYTES, b"", b"a=1&"),
            "name": lambda: filled(FORM_BYTES, self.samples[0] + b"&name=", b"%CC%81"),
        }
