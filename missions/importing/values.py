"""The spellings of a value, in rosters and spreadsheets alike."""

import re
import unicodedata
from collections.abc import Mapping

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from common.lengths import inches_in
from engine.data.dice import BadDice, Dice
from engine.data.stats import NO_SAVE, SHEET_STATS, Stat
from missions.importing.units import Loss, Model, Weapon
from rulebook.effects import IN_INCHES, NEEDED, STATS

LONGEST_TEXT = 1000

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_NOTHING = re.compile(r"|[-–—−]|n/?[ad]|n\.[ad]\.|none|null", re.IGNORECASE)
_NUMBER = re.compile(
    r"'?(?P<sign>[-–−+]?) ?(?P<digits>[0-9]{1,6})(?:[.,]0{1,2})?"
    r"""(?P<marks>(?:["”“″'’′+ ]|inches|inch|in|pollici)*)""",
    re.IGNORECASE,
)
_SAVES = (Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
_A_SAVE = re.compile(r"[2-7]\+{0,3}|[-–—−]")
_NONE = re.compile(r"[-–—−/]|0(?:[.,]0{1,2})?|no|none|nessun[ao]|niente|senza|n/?a", re.IGNORECASE)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text[:LONGEST_TEXT])).split())


def brief(text: str) -> str:
    return Truncator(text).chars(80)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def words_in(text: str) -> list[str]:
    parts = (part.strip(" []") for part in re.split("[,;]", text))
    return list(dict.fromkeys(part for part in parts if not is_nothing(part)))


def whole_number(text: str) -> int | None:
    """A count of models or weapons, such as `5` or `x5`."""
    match = re.fullmatch(r"[x×]? ?([1-9][0-9]{0,3})(?:[.,]0{1,2})? ?[x×]?", text, re.IGNORECASE)
    return int(match[1]) if match else None


def label(subject: str, what: object) -> str:
    return f"{brief(subject)} · {what}" if subject else str(what)


class Values:
    """Reads the values of one model or weapon.

    What has no plain meaning goes to `unread`, and what is read as something else is added to `losses`.
    """

    def __init__(self, texts: Mapping[Stat, str], subject: str, losses: list[Loss]) -> None:
        self.texts, self.subject, self.losses = _saves_apart(texts), subject, losses
        self.unread: dict[str, str] = {}

    def _read_as(self, stat: Stat, value: int, why: str) -> int:
        details = {"text": brief(self.texts[stat]), "value": value}
        self.losses.append(Loss(label(self.subject, STATS[stat]), why % details))
        return value

    def _unreadable(self, stat: Stat) -> None:
        self.unread[stat.value] = brief(self.texts[stat])

    def number(self, stat: Stat) -> int | None:
        text = unicodedata.normalize("NFKC", self.texts.get(stat, ""))
        if stat in _SAVES and _NONE.fullmatch(text):
            return NO_SAVE if stat == Stat.SAVE else None
        if (stat == Stat.AP and _NONE.fullmatch(text)) or (stat == Stat.MOVE and text in tuple("-–—−")):
            return 0
        if is_nothing(text):
            return None
        if stat == Stat.STRENGTH and "d" in text.lower():
            return self._average(stat)
        if stat in IN_INCHES and (inches := inches_in(text)) is not None:
            return self._read_as(stat, inches, _("“%(text)s” is read as %(value)s inches."))
        match = _NUMBER.fullmatch(text)
        marks = match["marks"].strip("+ ") if match else ""
        if not match or (match["sign"].strip("+") and stat != Stat.AP) or (marks and stat not in IN_INCHES):
            self._unreadable(stat)
            return None
        value = int(match["digits"])
        if "+" in match["marks"] and stat not in (*NEEDED, Stat.HIT):
            return self._read_as(stat, value, _("“%(text)s” is read as %(value)s."))
        return value

    def _average(self, stat: Stat) -> int | None:
        if (text := self.dice(stat)) is None:
            return None
        dice = Dice.parse(text)
        why = _("“%(text)s” is read as its average, %(value)s.")
        return self._read_as(stat, (dice.lowest + dice.highest) // 2, why)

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

    def model(self, name: str) -> Model:
        model = Model(name)
        for stat in SHEET_STATS:
            model[stat] = self.number(stat)
        model.unread = self.unread
        return model

    def weapon(self, name: str, *, ranged: bool) -> Weapon:
        """Its skill is the text for `Stat.HIT`."""
        return Weapon(
            name,
            "ranged" if ranged else "melee",
            range=self.number(Stat.RANGE) if ranged else None,
            attacks=self.dice(Stat.ATTACKS),
            strength=self.number(Stat.STRENGTH),
            skill=self.number(Stat.HIT),
            ap=self.number(Stat.AP),
            damage=self.dice(Stat.DAMAGE),
            unread=self.unread,
        )


def _saves_apart(texts: Mapping[Stat, str]) -> dict[Stat, str]:
    """Takes apart `3+/4++/5+++`, in which the plus signs say which save is which."""
    parts = re.findall(r"[^\s/,;()]+", texts.get(Stat.SAVE, ""))
    saves = {_SAVES[max(part.count("+"), 1) - 1]: part for part in parts if _A_SAVE.fullmatch(part)}
    others = saves.keys() - {Stat.SAVE}
    if not others or len(saves) < len(parts):
        return dict(texts)
    apart = {**texts, Stat.SAVE: "-", **saves}
    for stat in others:
        # Two cells that disagree make one that cannot be read.
        if not is_nothing(own := texts.get(stat, "")) and own[0] != saves[stat][0]:
            apart[stat] = f"{saves[stat]} / {own}"
    return apart
