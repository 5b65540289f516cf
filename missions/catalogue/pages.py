"""The catalogue's two pages, which serve the library's enemies and a campaign's characters alike."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.db.models import BigAutoField
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.access import user_of
from common.pages import posted, way_back
from common.paging import page_of
from common.search import query_in
from missions.catalogue.army_lists import Matches, already_taken, match_army_list
from missions.catalogue.forms import DatasheetForm, ListForm
from missions.catalogue.list_text import MOST_NAMES, has_no_values
from missions.catalogue.models import Catalogue
from missions.catalogue.prose import paragraphs, plain
from missions.catalogue.search import entries_of, matching
from missions.importing.forms import Importer
from missions.importing.units import Reading

ENTRIES_TO_A_PAGE = 30
_UNKNOWN_SHOWN = 20


def address_of(matches: Matches) -> str:
    """The query that shows a list's units on the catalogue's page, so that one can come back to them."""
    units = [entry.pk for entry in matches.found[:MOST_NAMES]]
    return "?" + urlencode({"unit": units, "unknown": matches.unknown[:_UNKNOWN_SHOWN]}, doseq=True)


class Finder:
    """For `missions/catalogue/_finder.html`, as `finder`. A list that is matched has a `list_address`.

    `held` has the names of the sheets that are already there, which mark a list's units as `taken`.
    """

    def __init__(self, request: HttpRequest, held: Iterable[str]) -> None:
        self.owner = user_of(request)
        self.catalogue = Catalogue.objects.filter(owner=self.owner).first()
        self.list_form = ListForm(posted(request))
        self.list_address = self._match() if self.list_form.is_valid() else ""
        self.query = query_in(request.GET)
        self.unknown = request.GET.getlist("unknown")[:_UNKNOWN_SHOWN]
        listed = [
            int(pk) for pk in request.GET.getlist("unit")[:MOST_NAMES] if pk.isdecimal() and len(pk) < 18
        ]
        entries = entries_of(self.owner)
        found = listed or list(matching(entries, self.query).values_list("pk", flat=True))
        self.is_list, self.count = bool(listed), len(found)
        self.page = page_of(request.GET, found, ENTRIES_TO_A_PAGE)
        shown = (entries if listed else entries.only("name", "faction")).in_bulk(self.page.items)
        self.entries = [shown[pk] for pk in self.page.items if pk in shown]
        self.taken = already_taken(self.entries, held) if listed else []
        self.then = request.get_full_path() if listed else way_back(request, "")

    def _match(self) -> str:
        matches = match_army_list(self.owner, self.list_form.cleaned_data["army_list"])
        if matches and matches.found:
            return address_of(matches)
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
        self._back = way_back(request, "")
        sent = None if "preview" in request.POST else posted(request)
        data = QueryDict(self.picked) if sent is None and self.picked else sent
        self.form = DatasheetForm(data, datasheet, as_character=as_character)
        self.importer = Importer(request, as_characters=as_character)
        if sent is not None and self.form.is_valid():
            self.picked = urlencode({name: sent[name] for name in self.form.fields if sent.get(name)})
            self.importer.offer(Reading([self.form.unit()]))

    @property
    def again_at(self) -> str:
        return "?" + urlencode({"picked": self.picked} | ({"next": self._back} if self._back else {}))
