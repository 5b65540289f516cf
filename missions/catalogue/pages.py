"""The catalogue's two pages, which serve the library's enemies and a campaign's characters alike."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import BigAutoField
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.access import user_of
from common.pages import posted, way_back
from common.paging import page_of
from common.search import query_in
from missions.catalogue import pasted_list
from missions.catalogue.army_lists import Matches, already_taken, match_army_list
from missions.catalogue.forms import DatasheetForm, ListForm
from missions.catalogue.list_text import ListedUnit, has_no_values
from missions.catalogue.models import Catalogue, CatalogueEntry
from missions.catalogue.prose import paragraphs, plain
from missions.catalogue.search import entries_of, matching
from missions.importing.forms import Importer
from missions.importing.units import Reading
from missions.importing.values import brief

ENTRIES_TO_A_PAGE = 30
_NAMES_SHOWN = 20


def _some_of(names: list[str]) -> str:
    different = list(dict.fromkeys(map(brief, names)))
    return " · ".join([*different[:_NAMES_SHOWN], *["…"] * bool(different[_NAMES_SHOWN:])])


class Row(NamedTuple):
    """A datasheet on offer. `query` goes in its address, and `points` are those that a list gives it."""

    entry: CatalogueEntry
    query: str
    points: int | None = None
    taken: bool = False


class Finder:
    """For `missions/catalogue/_finder.html`, as `finder`. A list that is matched has a `list_address`.

    `held` has the names of the sheets that are already there, which mark a list's units as taken.
    """

    def __init__(self, request: HttpRequest, held: Iterable[str]) -> None:
        self._request, self.owner = request, user_of(request)
        self.catalogue = Catalogue.objects.filter(owner=self.owner).first()
        self.list_form = ListForm(posted(request))
        self.list_address = self._match() if self.list_form.is_valid() else ""
        self.query, self.then = query_in(request.GET), way_back(request, "")
        self.matches = pasted_list.asked_for(request)
        self.list_is_gone = "list" in request.GET and not self.matches
        if self.matches:
            found = list(range(len(self.matches.found)))
        else:
            found = list(matching(entries_of(self.owner), self.query).values_list("pk", flat=True))
        self.count, self.page = len(found), page_of(request.GET, found, ENTRIES_TO_A_PAGE)
        self.rows = self._of_the_list(self.matches, held) if self.matches else self._of_the_search()

    def _of_the_search(self) -> list[Row]:
        shown = entries_of(self.owner).only("name", "faction").in_bulk(self.page.items)
        query = urlencode({"next": self.then} if self.then else {})
        return [Row(shown[pk], query) for pk in self.page.items if pk in shown]

    def _of_the_list(self, matches: Matches, held: Iterable[str]) -> list[Row]:
        pks = [match.entry.pk for match in matches.found]
        whole = entries_of(self.owner).in_bulk([pks[place] for place in self.page.items])
        named, picked = already_taken(list(whole.values()), held), pasted_list.picked(self._request)
        # A sheet's name cannot tell two units of one datasheet apart.
        sure = {place for place, pk in enumerate(pks) if pks.count(pk) == 1 or place in picked}
        query = {"list": self._request.GET["list"], "next": self._request.get_full_path()}
        return [
            Row(entry, urlencode(query | {"unit": place}), unit.points, entry in named and place in sure)
            for place, (entry, unit) in enumerate(matches.found)
            if place in self.page.items
        ]

    @property
    def unknown(self) -> str:
        return _some_of(self.matches.unknown if self.matches else [])

    def _match(self) -> str:
        matches = match_army_list(self.owner, text := self.list_form.cleaned_data["army_list"])
        if matches and matches.found:
            return pasted_list.keep(self._request, text)
        if not matches:
            why = _("No line here has a unit’s name and its points, as in “Harbour Guard (65 points)”.")
        else:
            why = _("None of its names is in your catalogue.") if self.catalogue else str(has_no_values())
        self.list_form.add_error("army_list", why)
        return ""


class Picker:
    """For `missions/catalogue/_picker.html`, as `picker`. A valid form gives its `importer` a `choice`.

    The preview carries what was `picked`, for the form to open on it again.
    """

    def __init__(self, request: HttpRequest, pk: int, *, as_character: bool = False) -> None:
        if pk > BigAutoField.MAX_BIGINT:
            raise Http404
        self.entry = get_object_or_404(entries_of(user_of(request)), pk=pk)
        datasheet = self.entry.datasheet
        self.composition = list(map(plain, datasheet.composition))
        self.loadout = paragraphs(datasheet.loadout)
        self.picked = (request.POST if request.method == "POST" else request.GET).get("picked", "")
        self._query = {name: request.GET[name] for name in ("list", "unit", "next") if name in request.GET}
        listed = self._listed(request)
        self.list_is_gone = "list" in request.GET and not listed
        sent = None if "preview" in request.POST else posted(request)
        data = QueryDict(self.picked) if sent is None and self.picked else sent
        self.form = DatasheetForm(data, datasheet, listed, as_character=as_character)
        self.importer = Importer(request, as_characters=as_character)
        if sent is not None and self.form.is_valid():
            self.picked = urlencode({name: sent[name] for name in self.form.fields if sent.get(name)})
            self.importer.offer(Reading([self.form.unit()]))
        elif listed and self.importer.choice and self.importer.choice.is_valid():
            pasted_list.note_picked(request, int(request.GET["unit"]))

    def _listed(self, request: HttpRequest) -> ListedUnit | None:
        matches = pasted_list.asked_for(request)
        units = {
            (str(place), entry): unit for place, (entry, unit) in enumerate(matches.found if matches else ())
        }
        return units.get((request.GET.get("unit", ""), self.entry))

    @property
    def unused(self) -> str:
        return _some_of(self.form.from_list.unused if self.form.from_list else [])

    @property
    def kept(self) -> str:
        return _some_of(self.form.from_list.kept if self.form.from_list else [])

    @property
    def again_at(self) -> str:
        return "?" + urlencode({"picked": self.picked} | self._query)
