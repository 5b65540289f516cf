"""The box in which sheets are typed, with its preview."""

from collections.abc import Callable, Sequence

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from common.pages import posted
from common.refusals import Refused, listed
from engine.data.sheet import Sheet
from missions.catalogue.list_text import units_in_list
from missions.notation.blocks import Problem
from missions.notation.offers import Entry, TypedOffer, entry_of, tell_namesakes
from missions.notation.reading import Typed, read_sheets
from rulebook.forms.ability_presets import ready_made_abilities

_UNREAD_SHOWN = 20
_UNREAD_TOLD = 3
# A few names may be a sheet that is just begun.
_LINES_OF_A_LIST = 4

# The sheets that are already there, of which only those named like an offer are needed.
Held = Callable[[list[TypedOffer]], Sequence[Sheet]]


class LinesForm(forms.Form):
    lines = forms.CharField(
        label=_("Type or paste here"),
        strip=False,
        error_messages={"required": _("Type a sheet first, as in the example.")},
        widget=forms.Textarea(
            {
                "rows": 8,
                "autofocus": True,
                "spellcheck": "false",
                "autocorrect": "off",
                "autocapitalize": "off",
            }
        ),
    )


class Box:
    """For `missions/notation/_box.html`, as `box`. `catalogue` is the address that takes an army list.

    With `only_one`, a text of several sheets is refused.
    """

    as_squad = False

    def __init__(
        self,
        request: HttpRequest,
        held: Held = lambda _offers: (),
        *,
        as_characters: bool = False,
        catalogue: str = "",
        only_one: bool = False,
    ) -> None:
        self.request, self.as_characters, self.catalogue = request, as_characters, catalogue
        self.form = LinesForm(posted(request))
        self.text = request.POST.get("lines", "")
        self.entries: list[Entry] = []
        self.unread: list[Problem] = []
        self.refusal, self.is_army_list = "", False
        self._held, self._only_one = held, only_one
        self._read()

    def _typed(self) -> Typed:
        return read_sheets(self.text, as_characters=self.as_characters)

    def _entries(self, typed: Typed) -> list[Entry]:
        return [entry_of(n, sheet, as_character=self.as_characters) for n, sheet in enumerate(typed.sheets)]

    def _tell_namesakes(self, typed: Typed) -> None:
        tell_namesakes(self.entries, self._held(self.complete) if self.complete else ())

    def _read(self) -> None:
        self.entries, self.unread = [], []
        try:
            typed = self._typed()
        except Refused as refusal:
            self.refusal = str(refusal)
            return
        entries = self._entries(typed)
        only_names = not typed.has_values and len(typed.unread) + len(entries) >= _LINES_OF_A_LIST
        if all(entry.lacks for entry in entries) and (only_names or units_in_list(self.text)):
            self.is_army_list = True
            self.refusal = gettext("This looks like an army list: it has names, but none of their values.")
        elif self._only_one and entries[1:]:
            names = listed(entry.offer.model.name or "?" for entry in entries)
            self.refusal = gettext("You can propose one character, and here are several: %(names)s.") % {
                "names": names
            }
        else:
            self.entries, self.unread = entries, typed.unread
            self._tell_namesakes(typed)

    @property
    def ready_made(self) -> list[str]:
        return [ability.name for ability in ready_made_abilities()]

    @property
    def wants_a_preview(self) -> bool:
        return "preview" in self.request.GET and self.request.method == "POST"

    def preview(self) -> HttpResponse:
        return render(self.request, "missions/notation/_preview.html", {"box": self})

    @property
    def complete(self) -> list[TypedOffer]:
        return [entry.offer for entry in self.entries if not entry.lacks]

    @property
    def waiting(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.lacks]

    @property
    def unread_shown(self) -> list[Problem]:
        return self.unread[:_UNREAD_SHOWN]

    def is_valid(self) -> bool:
        """Whether there is a sheet to save. If not, the form says so."""
        if self.form.is_valid() and not self.complete:
            self.form.add_error(
                "lines", self.refusal or gettext("Nothing is saved: no sheet is complete yet.")
            )
        return self.form.is_valid()

    def _tell_unread(self) -> None:
        kept = {line.number for entry in self.waiting for line in entry.typed.block.lines}
        lost = [problem for problem in self.unread if problem.line not in kept]
        if lost:
            told = ngettext(
                "%(count)s line could not be read, and was left out: %(lines)s",
                "%(count)s lines could not be read, and were left out: %(lines)s",
                len(lost),
            )
            lines = [gettext("“%(text)s”") % {"text": problem.text} for problem in lost[:_UNREAD_TOLD]]
            lines += ["…"] if lost[_UNREAD_TOLD:] else []
            messages.warning(self.request, told % {"count": len(lost), "lines": ", ".join(lines)})

    def keep_those_waiting(self) -> bool:
        """For after the complete sheets are saved. Leaves the others in the box, and is false if none is."""
        self._tell_unread()
        blocks = ("\n".join(line.written for line in entry.typed.block.lines) for entry in self.waiting)
        self.text = "\n\n".join(blocks)
        self.form = LinesForm(initial={"lines": self.text})
        self._read()
        return bool(self.text)
