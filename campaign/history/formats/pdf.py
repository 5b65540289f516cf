"""The history as a book in PDF. The template gets everything as data, so no text is ever run as markup."""

from pathlib import Path

from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from campaign.history.careers import Standing
from campaign.history.chronicle import Chronicle, Progress, StageStory
from campaign.history.formats import wording
from campaign.history.plots import Plot
from campaign.story.journal import Entry, Sort
from characters.services.sheets import square_portrait
from common import emblems
from common.paging import chunks
from common.paper import typeset_parts, weight
from common.prose import for_print

TEMPLATE = Path(__file__).with_suffix(".typ")
# Some 60 stages. Typesetting more at once takes too much memory, so a longer book has volumes.
_VOLUME_WEIGHT = 250_000
Data = dict[str, object]


def _plot(plot: Plot | None) -> Data | None:
    return {"title": plot.title, "summary": plot.summary, "svg": plot.svg} if plot else None


def _date(told: StageStory) -> str:
    return date_format(localdate(told.stage.started_at), "SHORT_DATE_FORMAT")


def _entry(book: Chronicle, entry: Entry) -> Data:
    return {
        "title": wording.entry_title(entry),
        "text": for_print(entry.text),
        "picture": f"{entry.picture}.jpg" if entry.picture in book.pictures else None,
        "aside": entry.sort in (Sort.SCENE, Sort.HANDOUT, Sort.PRIZE),
    }


def _stage(book: Chronicle, told: StageStory) -> Data:
    return {
        "chapter": _entry(book, book.chapter(told.before.chapter)),
        "title": str(told.stage),
        "result": told.result,
        "notes": " · ".join(filter(None, [_date(told), told.ending, told.played_with])),
        "points": wording.points(told),
        "briefing": for_print(told.stage.briefing),
        "entries": [_entry(book, one) for one in told.entries if one.sort != Sort.ENDING],
        "endings": [_entry(book, one) for one in told.entries if one.sort == Sort.ENDING],
        "account": for_print(told.stage.account),
        "outcomes": wording.outcomes(told),
        "rounds": [
            (_("Round %(round)s") % {"round": number}, [(moment.kind, moment.text) for moment in moments])
            for number, moments in told.turning_points
        ],
        "wounds": _plot(told.wounds),
    }


def _character(career: Standing, portraits: dict[str, bytes]) -> Data:
    slot, rank = career.slot, career.rank.level and career.rank
    return {
        "name": str(slot),
        "notes": " · ".join(filter(None, [wording.notes(slot), str(slot.player or ""), str(rank or "")])),
        "portrait": f"{slot.key}.jpg" if f"{slot.key}.jpg" in portraits else None,
        "emblem": emblems.drawing(slot.key),
        "figures": career.figures,
        "biography": for_print(slot.character.biography),
        "earned": wording.career(career),
    }


def write(book: Chronicle, progress: Progress) -> bytes:
    portraits = {f"{slot.key}.jpg": jpeg for slot in book.slots if (jpeg := square_portrait(slot.character))}
    # Typesetting is the other half of the work.
    stages = [_stage(book, told) for told in book.paced(lambda share: progress(share / 2))]
    data: Data = {
        "name": book.campaign.name,
        "standing": wording.score(book),
        "dates": " – ".join(dict.fromkeys(map(_date, book.stages[:1] + book.stages[-1:]))),
        "opening": [_entry(book, one) for one in book.opening],
        "party": [_character(career, portraits) for career in book.careers],
        "points": _plot(book.points),
        "dice": [_plot(plot) for plot in book.dice],
        "words": {
            "history": _("History"),
            "contents": _("Contents"),
            "party": _("The party"),
            "turning": _("Turning points"),
            "dice": _("The dice"),
            "fair": _("The dashed line is what fair dice would give. They average 3.5."),
        },
    }
    volumes = [data | {"stages": some} for some in chunks(stages, weight, _VOLUME_WEIGHT)]
    for number, volume in enumerate(volumes, 1):
        if len(volumes) > 1:
            volume["dates"] = _("Volume %(number)s of %(all)s") % {"number": number, "all": len(volumes)}
        if number > 1:
            volume |= {"opening": [], "party": []}
        if number < len(volumes):
            volume["dice"] = []
    return typeset_parts(
        TEMPLATE, volumes, files=portraits | {f"{tag}.jpg": jpeg for tag, jpeg in book.pictures.items()}
    )
