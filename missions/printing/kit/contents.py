"""The pieces that a table's needs come to, and the sheets that they take."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.refusals import Refused
from engine.core.hooks import RULES, Family, of_family
from missions.boards.data import Crate, Objective
from missions.boards.words import Entry
from missions.needs.gathering import Needs
from missions.needs.miniatures import Miniatures, Part
from missions.printing.kit.packing import Placed, pack
from missions.printing.kit.paper import Paper
from missions.printing.kit.pieces import Instructions, Marker, Piece, Ruler, Standee, Token
from missions.printing.kit.terrain import terrain_pieces
from rulebook.names import rule_name

MOST_SHEETS = 40
# A standee is as wide and as deep as a miniature's base.
BASE = 1
FACE_HEIGHT = 1.35
_TOKEN = 0.75
_OF_EACH_CONDITION = 3
# They are over before anybody could put a token down.
_FLEETING = ("fights_first", "on_the_ground")
# No sheet is 12" long, so the ruler is two halves.
_RULER = (Ruler(6.75, 0.6, 0, 6), Ruler(6, 0.6, 6, 6))


def picture_name(place: int) -> str:
    """The file for the unit in that place among the needs."""
    return f"unit{place}"


def _note(unit: Miniatures) -> str:
    notes = {
        Part.LATER: _("Round %(round)s") % {"round": unit.round},
        Part.LURKER: _("lurking"),
        Part.BROUGHT: _("from a scene"),
        Part.TRANSFORMED: _("new form"),
        Part.SPARE: _("Reinforcements"),
    }
    return notes.get(unit.part, "")


def _standees(units: list[Miniatures]) -> Iterator[Standee]:
    for place, unit in enumerate(units):
        picture = picture_name(place) if unit.emblem else ""
        for model in range(1, unit.models + 1):
            which = f"{model}/{unit.models}" if unit.models > 1 and unit.name else ""
            note = " · ".join(filter(None, (_note(unit), which)))
            yield Standee(
                BASE, 2 * FACE_HEIGHT + BASE, BASE / 2, unit.name, picture, unit.hostile, unit.number, note
            )


def _marker(entry: Entry) -> Marker:
    number = entry.number if isinstance(entry.piece, Objective | Crate) else 0
    return Marker(BASE, BASE, f"{entry.piece.kind}.svg", number, entry.name, entry.piece.label)


def _tokens(needs: Needs) -> Iterator[Token]:
    for name in (_("Shocked"), _("Empty magazine")):
        yield from (Token(_TOKEN, _TOKEN, name, dark=True) for u in needs.units if u.part == Part.CHARACTER)
    for rule in of_family(Family.CONDITION, needs.modules):
        if rule not in _FLEETING and (needs.skirmish or not RULES[rule].ref.startswith("SKIRM")):
            yield from [Token(_TOKEN, _TOKEN, str(rule_name(rule)), dark=False)] * _OF_EACH_CONDITION


def _pieces(needs: Needs, paper: Paper) -> Iterator[Piece]:
    yield from _standees(needs.units)
    for entry in needs.terrain:
        yield from terrain_pieces(entry, paper)
    yield from (*map(_marker, needs.markers), *_tokens(needs), *_RULER)


def sheets_for(needs: Needs, paper: Paper) -> list[list[Placed]]:
    """Raises `Refused` if there would be too many."""
    wording = _("This kit would take more than %(most)s sheets of paper, so it cannot be printed.")
    too_many = Refused(wording % {"most": MOST_SHEETS})
    width, height = paper.room
    pieces, area = [], 0.0
    for piece in _pieces(needs, paper):
        pieces.append(piece)
        area += piece.width * piece.height
        if area > MOST_SHEETS * width * height:
            raise too_many
    sheets = pack(Instructions(width, 1.95), pieces, paper.room)
    if len(sheets) > MOST_SHEETS:
        raise too_many
    return sheets
