"""The box in which a whole squad is typed."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.access import user_of
from engine.names import NAME_LENGTH, free_name
from missions.notation.box import Box
from missions.notation.offers import Entry, stem_of
from missions.notation.reading import Typed, read_sheets
from missions.notation.squads import squad_of
from skirmish.content import Recruit
from skirmish.models import MOST_FOLLOWERS, Fighter, FighterWeapon, Squad, lineup_of


class SquadBox(Box):
    """It is saved whole or not at all. `name` is free in the library, unless it is the `twin`'s."""

    as_squad = True
    most_followers = MOST_FOLLOWERS

    def __init__(self, request: HttpRequest) -> None:
        self.name, self.news = "", ""
        self.twin: Squad | None = None
        super().__init__(request, as_characters=True)

    def _typed(self) -> Typed:
        return read_sheets(self.text, as_squad=True)

    def _entries(self, typed: Typed) -> list[Entry]:
        return squad_of(typed.sheets, self.most_followers)

    def _tell_namesakes(self, typed: Typed) -> None:
        leader = self.entries[0].offer.model.name if self.entries else ""
        wanted = typed.title or (leader and _("%(leader)s’s squad") % {"leader": leader})
        if not (wanted := wanted[:NAME_LENGTH].rstrip()):
            return
        library = Squad.objects.filter(owner=user_of(self.request))
        self.name = free_name(wanted, library.values_list("name", flat=True))
        if self.name == wanted:
            return
        alike = [pk for pk, name in library.values_list("pk", "name") if stem_of(name) == stem_of(wanted)]
        namesakes = library.filter(pk__in=alike).prefetch_related("fighters__weapons")
        self.twin = next(filter(self._is_the_same_as, namesakes), None)
        if self.twin:
            self.name, self.news = self.twin.name, _("It is already there, so it is not added again.")
        else:
            self.news = _("Another squad has this name, so it is saved as “%(name)s”.") % {"name": self.name}

    def _is_the_same_as(self, squad: Squad) -> bool:
        sheets = [entry.offer.sheet for entry in self.entries]
        return not self.waiting and lineup_of(squad.name, sheets) == squad.lineup()

    def is_valid(self) -> bool:
        if self.form.is_valid() and (self.waiting or self.unread):
            self.form.add_error(
                "lines", _("Nothing is saved yet. Mend or remove the lines that the preview names.")
            )
        return super().is_valid()

    def recruits(self) -> list[Recruit]:
        return [
            Recruit(
                Fighter(name=offer.model.name, class_id=offer.sheet.class_, **offer.columns()),
                offer.weapons(FighterWeapon),
            )
            for offer in self.complete
        ]
