"""Typed sheets, from the box to enemies, characters and squads, and out again as text."""

import re

from django.http import HttpRequest
from django.test import RequestFactory
from hypothesis import strategies as st

from benchmarks.fuzz.mutants import either, filled, spliced, texts, utf8
from benchmarks.fuzz.readers import table
from benchmarks.fuzz.readers.library import FORM_BYTES, as_form
from benchmarks.fuzz.trial import Bombs, Reader
from campaign.models import Campaign
from campaign.party.services import import_characters
from engine.procedures.arrivals import check_sheet
from missions.importing.services import import_profiles
from missions.notation.box import Box
from missions.notation.lines import TYPED_LENGTH
from missions.notation.writing import copy_of, copy_of_squad
from skirmish.squads.box import SquadBox
from skirmish.squads.services import create_whole_squad

_SHEETS = (
    """Guardie del porto x5   6" 3/4 🩸2 🗡️4+ 🎯3+ 🛡️4+   fanteria
Carabina 24" A2 💥1 +1 AP, rapid fire 1
1x Lanciarazzi 36" F9 💥D6 +2 AP

Mastini x3 10" 4/3 1 4+ - 6+ bestia
Morso A2 danno 1
Fiuto: trovano chi si nasconde.""",
    """Seer 6" 3/4 W 10 WS 4+ BS 3+ Sv 5+ 4++ Feel No Pain 5+, class Seer
Class ability: Omen: she acts first.
• Scream 45 cm A D6 S4 damage D3+1 AP -1, torrent, anti infantry 4+
«Mk 4+» melee 3+ 💥2""",
    """[21:04, 3/5/2026] Nino: Draga 8” 8/9 PF 12 🗡️4+ 🎯4+ 🛡️3+ veicolo, spara con tutto, classe Tank
4x Ripetitore\t18"\tA2\tF5\t💥1
1x Mortaio - vicino 12" 💥2
Mortaio - lontano 48" 💥1""",
)
_SQUAD = """Squadra: I Ratti
Ada 6" 4/4 🩸7 🗡️3+ 🎯3+ 🛡️4+ classe Veggente
Abilità di classe: Dardo psichico
Portuale x4 6" 4/4 4 4+ 4+ 5+
Carabina 18" A2 💥1
2x Mortaio - vicino 12" 💥2
Mortaio - lontano 48" 💥1
Regeneration"""
SAMPLES = (*_SHEETS, _SQUAD)
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


@st.composite
def retyped(draw: st.DrawFn, samples: tuple[str, ...]) -> bytes:
    tokens = _TOKEN.findall(draw(st.sampled_from(samples)))
    words = sorted({word for sample in samples for word in (*_TOKEN.findall(sample), *sample.split())})
    for _edit in range(draw(st.integers(1, 6))):
        start, new = draw(st.integers(0, len(tokens))), draw(either(st.sampled_from(words), texts))
        tokens[start : start + draw(st.sampled_from((0, 1, 1, 3)))] = [new] * draw(
            st.sampled_from((0, 1, 1, 40))
        )
    return utf8("".join(tokens))


def _request(data: bytes) -> HttpRequest:
    body = as_form({"lines": data})
    request = RequestFactory().post("/", body, "application/x-www-form-urlencoded")
    request.user = table.user("Importer")
    return request


class TypedSheets(Reader):
    runs, refusal = 5000, table.Rejected

    def __init__(self) -> None:
        self.owner, self.campaign = table.user("Importer"), table.campaign().pk
        self.samples = list(map(utf8, SAMPLES))
        self.mutants = either(*[retyped(SAMPLES)] * 5, spliced(self.samples))

    def read(self, data: bytes) -> tuple[Box, Box, SquadBox]:
        boxes = Box(request := _request(data)), Box(request, as_characters=True), SquadBox(request)
        assert all(box.preview().status_code == 200 for box in boxes)
        if not any(box.is_valid() for box in boxes):
            raise table.Rejected(boxes[0].form.errors)
        return boxes

    def use(self, result: tuple[Box, Box, SquadBox]) -> None:
        """Its sheets are sound, can be saved, and read back the same when copied as text."""
        enemies, characters, fighters = (box.complete if box.is_valid() else [] for box in result)
        for offer in (*enemies, *characters, *fighters):
            check_sheet(offer.sheet)
        for profile in import_profiles(self.owner, enemies):
            profile.clean_fields()
            (again,) = Box(_request(utf8(copy_of([profile]).parts[0]))).complete
            assert again.is_the_same_as(profile.to_engine(""))
        if fighters:
            squad = create_whole_squad(self.owner, result[2].name, result[2].recruits())
            members = [
                (one.to_engine(one.weapons.all()), list(one.weapons.all())) for one in squad.fighters.all()
            ]
            assert SquadBox(_request(utf8(copy_of_squad(squad.name, members, ()).parts[0]))).twin == squad
        if characters:
            campaign = Campaign.objects.get(pk=self.campaign)
            campaign.slots.update(retired=True)
            import_characters(campaign, characters[:1])

    def bombs(self) -> Bombs:
        head = utf8(SAMPLES[0].partition("\n")[0])
        return {
            "too long": lambda: filled(FORM_BYTES, b"", b"a "),
            "lines": lambda: filled(TYPED_LENGTH, head, b"\na"),
            "sheets": lambda: filled(TYPED_LENGTH, b"", head + b"\n\n"),
            "numbers": lambda: filled(TYPED_LENGTH, b"", b"a " + b"3+ " * 60 + b"\n"),
            "weapons": lambda: filled(TYPED_LENGTH, head, b"\nx " + b'1 2" A2 ' * 24),
            "quotes": lambda: filled(TYPED_LENGTH, head, utf8("\n" + "« " * 90)),
        }
