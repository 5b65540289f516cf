"""A kit as a PDF."""

from pathlib import Path

from django.utils.translation import gettext as _

from common import emblems
from common.paper import Pdf, typeset_parts
from missions.boards.shapes import symbol
from missions.boards.svg import tag
from missions.needs.gathering import Needs
from missions.printing.kit.contents import picture_name, sheets_for
from missions.printing.kit.paper import FOOT, MARGIN, Paper
from missions.printing.kit.pictures import Likenesses, picture_of

TEMPLATE = Path(__file__).with_name("kit.typ")
# typst keeps some 25 MB for a sheet of standees with long names.
_SHEETS_AT_ONCE = 4


def _words(*, secrets: bool) -> dict[str, object]:
    steps = [
        _("Print at actual size (100%), on one side, on card if you can. Measure the lines at the foot."),
        _("Cut along the solid black lines."),
        _(
            "Standees and barricades: fold the dashed line with the print outside, and glue or tape the two "
            "faces back to back. Fold the tabs out along the dotted lines. A coin underneath steadies them."
        ),
        _("Terrain lies flat. Join the parts of a large piece edge to edge, so the black triangles meet."),
        _("An enemy has the number that the screen gives it. Where the ring is empty, write it in then."),
    ]
    return {
        "copy": _("Kit, for the master only") if secrets else _("Kit"),
        "steps": steps,
        "scale": _('If these lines are not 10 cm and 4" long, print again at 100%.'),
        "glue": _("Glue the other half here"),
    }


def _files(needs: Needs, likenesses: Likenesses) -> dict[str, bytes]:
    shown = {unit.emblem for unit in needs.units}
    pictures = {key: picture_of(who) for key, who in likenesses.items() if key in shown}
    files = {
        picture_name(place): pictures.get(unit.emblem)
        or emblems.drawing(unit.emblem, hostile=unit.hostile).encode()
        for place, unit in enumerate(needs.units)
    }
    for entry in needs.markers:
        drawing = tag("svg", symbol(entry.piece), xmlns="http://www.w3.org/2000/svg", viewBox="-18 -19 36 36")
        files[f"{entry.piece.kind}.svg"] = drawing.encode()
    return files


def print_kit(title: str, needs: Needs, likenesses: Likenesses, paper: Paper, *, secrets: bool) -> Pdf:
    """`secrets` says whether the needs hold any, so that the kit is headed as the master's."""
    sheets = sheets_for(needs, paper)
    files = _files(needs, likenesses)
    data = {
        "title": title,
        "words": _words(secrets=secrets),
        "paper": {"width": paper.width, "height": paper.height, "margin": MARGIN, "foot": FOOT},
        "count": len(sheets),
        "emblems": [name for name, content in files.items() if content.startswith(b"<svg")],
    }
    parts = [
        data | {"before": start, "sheets": sheets[start : start + _SHEETS_AT_ONCE]}
        for start in range(0, len(sheets), _SHEETS_AT_ONCE)
    ]
    return typeset_parts(TEMPLATE, parts, files)
