"""The spellings of a value, in rosters and spreadsheets alike."""

import re
import unicodedata
from collections.abc import Mapping

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from engine.data.dice import BadDice, Dice
from engine.data.stats import Stat
from missions.importing.units import Loss
from rulebook.effects import IN_INCHES, NEEDED, STATS

LONGEST_TEXT = 1000

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_NOTHING = re.compile(r"|[-–—−]|n/?[ad]|n\.[ad]\.|none|null", re.IGNORECASE)
_NUMBER = re.compile(
    r"'?(?P<sign>[-–−+]?) ?(?P<digits>[0-9]{1,6})(?:[.,]0{1,2})?"
    r"""(?P<marks>(?:["”“″'’′+ ]|inches|inch|in|pollici)*)""",
    re.IGNORECASE,
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text[:LONGEST_TEXT])).split())


def brief(text: str) -> str:
    return Truncator(text).chars(80)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def words_in(text: str) -> list[str]:
    parts = (part.strip(" []") for part in re.split("[,;]", text))
    return list(dict.fromkeys(part for part in parts if not is_nothing(part)))


def label(subject: str, what: object) -> str:
    return f"{brief(subject)} · {what}" if subject else str(what)


class Values:
    """Reads the values of one model or weapon, and adds to `losses` whatever it cannot read exactly."""

    def __init__(self, texts: Mapping[Stat, str], subject: str, losses: list[Loss]) -> None:
        self.texts, self.subject, self.losses = texts, subject, losses

    def _lose(self, stat: Stat, why: str, value: int | None = None) -> None:
        details = {"text": brief(self.texts[stat]), "value": value}
        self.losses.append(Loss(label(self.subject, STATS[stat]), why % details))

    def _unreadable(self, stat: Stat) -> None:
        self._lose(stat, _("“%(text)s” cannot be read as a value."))

    def number(self, stat: Stat) -> int | None:
        text = self.texts.get(stat, "")
        if is_nothing(text):
            return 0 if text in tuple("-–—−") and stat in (Stat.MOVE, Stat.AP) else None
        if stat == Stat.STRENGTH and "d" in text.lower():
            return self._average(stat)
        match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
        marks = match["marks"].strip("+ ") if match else ""
        if not match or (match["sign"].strip("+") and stat != Stat.AP) or (marks and stat not in IN_INCHES):
            self._unreadable(stat)
            return None
        value = int(match["digits"])
        if "+" in match["marks"] and stat not in NEEDED:
            self._lose(stat, _("“%(text)s” is read as %(value)s."), value)
        return value

    def _average(self, stat: Stat) -> int | None:
        if (text := self.dice(stat)) is None:
            return None
        dice = Dice.parse(text)
        value = (dice.lowest + dice.highest) // 2
        self._lose(stat, _("“%(text)s” is read as its average, %(value)s."), value)
        return value

    def dice(self, stat: Stat) -> str | None:
        text = self.texts.get(stat, "")
        if is_nothing(text):
            return None
        try:
            return str(
                Dice.parse(re.sub(r"[.,]0{1,2}$", "", unicodedata.normalize("NFKC", text)).lstrip("'+"))
            )
        except BadDice:
            self._unreadable(stat)
            return None
