"""Pasted army lists, from the text to the sheets that their datasheets' forms open on."""

from django.db import transaction

from benchmarks.fuzz.mutants import either, filled, spliced, utf8
from benchmarks.fuzz.readers.catalogue import Catalogues, sent_as_it_opens
from benchmarks.fuzz.readers.typed import retyped
from benchmarks.fuzz.trial import Bombs
from common.refusals import Refused
from missions.catalogue.army_lists import match_army_list
from missions.catalogue.list_text import LIST_LENGTH
from missions.catalogue.services import load_catalogue
from missions.importing.fitting import Fitter
from missions.importing.offers import Preview, preview
from missions.importing.units import Reading

SAMPLES = (
    """Low Tide (220 points)

Harbour Guard (130 points)
  • 1x Bosun
     ◦ 1x Gaff
  • 9x Guard
     ◦ 8x Carbine
Dredger (90 points)
  • Warlord
  • 2x Repeater""",
    """Char1: 1x Dredger (90 pts): Silt cannon - slug, Pearl Amulet
Enhancement: Old Salt (+10 pts)
5x Harbour Guard (65 pts): 4 with Carbine, 1 with Gaff""",
    """+ Troops [65pts] +
Harbour Guard [5 models, 65pts]:
. Bosun [10pts]: Gaff (Carbine)
. 4x Guard w/ Carbine and Gaff""",
)


class ArmyLists(Catalogues):
    runs = 1500

    def __init__(self) -> None:
        super().__init__()
        self.samples = list(map(utf8, SAMPLES))
        self.mutants = either(*[retyped(SAMPLES)] * 5, spliced(self.samples))

    def read(self, data: bytes) -> list[Preview]:
        with transaction.atomic():
            load_catalogue(self.owner, list(self.files.values()))
            matches = match_army_list(self.owner, data.decode(errors="replace"))
            if not (matches and matches.found):
                raise Refused("no unit")
        shown = []
        for as_character, fit in ((False, Fitter.enemy), (True, Fitter.character)):
            forms = [
                sent_as_it_opens(entry.datasheet, unit, as_character=as_character)
                for entry, unit in matches.found[:3]
            ]
            shown.append(preview(Reading([form.unit() for form in forms if form.is_valid()]), fit))
        return shown

    def bombs(self) -> Bombs:
        head = b"Harbour Guard (65 pts)"
        return {
            "units": lambda: filled(LIST_LENGTH, b"", head + b"\n"),
            "models": lambda: filled(LIST_LENGTH, head, b"\n9 Guard"),
            "items": lambda: filled(LIST_LENGTH, head, b"\n" + b"a e a," * 160),
            "digits": lambda: filled(LIST_LENGTH, head, b"\n" + b"(1 x1" * 199),
            "bullets": lambda: filled(LIST_LENGTH, head, b"\n" + b". " * 499),
        }
