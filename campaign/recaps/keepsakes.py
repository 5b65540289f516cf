"""The two files of a stage that the group takes away: a picture, and a PDF the size of a phone."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.history.careers import standing
from campaign.history.chronicle import Progress
from campaign.models import PartySlot, Stage
from campaign.recaps.text import KINDS, recap
from characters.printing import notation
from characters.printing.sheets import sheet_data
from characters.services.sheets import square_portrait
from common import emblems, prose
from common.paper import picture, typeset

_FOLDER = Path(__file__).parent


def _portraits(slots: Iterable[PartySlot]) -> dict[str, bytes]:
    return {f"{slot.key}.jpg": jpeg for slot in slots if (jpeg := square_portrait(slot.character))}


def _portrait(slot: PartySlot) -> str | None:
    return f"{slot.key}.jpg" if slot.character.portrait_tag else None


def _poster(stage: Stage) -> tuple[dict[str, object], dict[str, bytes]]:
    told = recap(stage)
    data: dict[str, object] = {
        "campaign": stage.campaign.name,
        "stage": str(stage),
        "date": date_format(localdate(stage.started_at), "SHORT_DATE_FORMAT"),
        "verdict": told.verdict,
        "grim": bool(stage.goals) and not stage.won,
        "points": told.points,
        "achieved": told.achieved,
        "outlook": " ".join(told.outlook),
        "announced": [one for one in told.announced if one[1]],
        "kinds": KINDS,
        "mentions": [
            {
                "name": str(one.slot),
                "portrait": _portrait(one.slot),
                "emblem": emblems.drawing(one.slot.key),
                "best": one.outing.best,
                "blow": str(one.outing.blow or ""),
                "earned": one.earned,
            }
            for one in told.mentions
        ],
    }
    files = _portraits(one.slot for one in told.mentions)
    return data, files | {"poster.typ": (_FOLDER / "poster.typ").read_bytes()}


def _picture(stage: Stage, _progress: Progress) -> bytes:
    return picture(_FOLDER / "picture.typ", *_poster(stage))


def _sheet(slot: PartySlot) -> dict[str, object]:
    """All of it is on the page that every member can open."""
    own = standing(slot)
    return sheet_data(slot.key, slot.character, _portrait(slot), slot.campaign.house_rules.modules) | {
        "rank": str(own.rank),
        "prestige": own.prestige,
        "figures": own.figures,
        "biography": prose.for_print(slot.character.biography),
        "awards": [
            (
                award.kind,
                " · ".join(filter(None, [award.name, award.weapon.name if award.weapon else award.chosen])),
                award.description,
                own.story(award),
                award.note,
            )
            for award in own.awards
        ],
    }


def _booklet(stage: Stage, progress: Progress) -> bytes:
    data, files = _poster(stage)
    party, sheets = list(stage.campaign.slots.serving().with_sheets()), []
    for done, slot in enumerate(party):
        progress(done / len(party) / 2)
        sheets.append(_sheet(slot))
    data |= {
        "sheets": sheets,
        "outcome": prose.for_print(stage.outcome),
        "account": prose.for_print(stage.account),
        "headings": notation.weapon_headings(),
        "words": {
            "outcome": _("What follows"),
            "next": _("What comes next"),
            "account": _("The master’s account"),
        },
    }
    return typeset(_FOLDER / "booklet.typ", data, notation.module() | files | _portraits(party))


class Keepsake(NamedTuple):
    extension: str
    content_type: str
    title: object
    write: Callable[[Stage, Progress], bytes]


PICTURE = "picture"
KEEPSAKES = {
    PICTURE: Keepsake("png", "image/png", gettext_lazy("A picture of the stage"), _picture),
    "booklet": Keepsake(
        "pdf", "application/pdf", gettext_lazy("The group’s PDF, with every sheet"), _booklet
    ),
}


def keepsakes_of(stage: Stage) -> dict[str, Keepsake]:
    """The PDF has the sheets as they are now, so it goes with the latest stage that is done."""
    if stage.status != Stage.Status.DONE:
        return {}
    earlier = stage.campaign.stages.done().filter(number__gt=stage.number).exists()
    return {PICTURE: KEEPSAKES[PICTURE]} if earlier else KEEPSAKES
