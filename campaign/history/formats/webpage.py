"""The history as one HTML file, which needs no server and runs no script."""

import re
from base64 import b64encode
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaign.history.chronicle import Chronicle, Progress
from campaign.history.formats import wording
from campaign.models import PartySlot
from characters.services.sheets import portrait_of

_STYLESHEETS = ("tokens", "built/icons", "base", "components", "sheet", "history")


def _portrait(slot: PartySlot) -> str:
    jpeg = portrait_of(slot.character)
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else ""


def _static(name: str) -> bytes:
    return Path(str(finders.find(f"drappello/{name}"))).read_bytes()


def _style() -> str:
    """With its fonts inside it."""
    css = "".join(_static(f"{name}.css").decode() for name in _STYLESHEETS)
    return re.sub(
        r"built/[\w-]+\.woff2", lambda font: f"data:;base64,{b64encode(_static(font[0])).decode()}", css
    )


def write(book: Chronicle, progress: Progress) -> bytes:
    stages = [
        (
            book.chapter(told.before.chapter),
            render_to_string(
                "campaign/history/_stage.html", {"told": told, "stage": told.stage, "pictures": book.pictures}
            ),
        )
        for told in book.paced(progress)
    ]
    context = {
        "book": book,
        "standing": wording.score(book),
        "style": mark_safe(_style()),
        "party": [(career, _portrait(career.slot), wording.career(career)) for career in book.careers],
        "stages": stages,
        "pictures": book.pictures,
    }
    return render_to_string("campaign/history/file.html", context).encode()
