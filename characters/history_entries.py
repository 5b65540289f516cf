"""The lines of a character's history, kept as data and worded for each reader."""

from datetime import datetime

from django.utils.translation import gettext as _

from characters.outings import Outing
from engine.data.base import Data
from engine.data.stats import Stat
from rulebook.effects import STATS, notation
from rulebook.names import rule_name


class _HistoryEntry(Data, frozen=True, tag_field="line"):
    pass


class Fought(_HistoryEntry, frozen=True, tag="fought"):
    """A stage that the character came through or, with `died`, fell in.

    `began` is when its campaign was created, which tells two campaigns apart whatever their names.
    A line whose stage was gone before careers were kept has neither that nor an `outing`.
    """

    stage: int
    mission: str
    campaign: str = ""
    died: bool = False
    won: bool = False
    began: datetime | None = None
    outing: Outing = Outing()


class _OfAward(_HistoryEntry, frozen=True):
    rule: str
    label: str = ""
    weapon: str = ""

    @property
    def name(self) -> str:
        return self.label or str(rule_name(self.rule))


class Earned(_OfAward, frozen=True, tag="earned"):
    origin: str = ""


class Lost(_OfAward, frozen=True, tag="lost"):
    pass


class Healed(_OfAward, frozen=True, tag="healed"):
    by: str = ""


class Moved(_OfAward, frozen=True, tag="moved"):
    pass


class Gave(_OfAward, frozen=True, tag="gave"):
    to: str = ""


class Received(_OfAward, frozen=True, tag="received"):
    giver: str = ""


class Difference(Data, frozen=True):
    """`what` is a stat, `name`, `class`, `class_name` or `keywords`.

    Or else it is `weapon` or `ability`: one that was added, removed or changed.
    """

    what: str
    before: str = ""
    after: str = ""


class Edited(_HistoryEntry, frozen=True, tag="edited"):
    differences: tuple[Difference, ...]


HistoryEntry = Fought | Earned | Lost | Healed | Moved | Gave | Received | Edited


def _describe_stage(line: Fought) -> str:
    words = {"stage": line.stage, "mission": line.mission}
    if line.died:
        sentence = _("Fell in stage %(stage)s, “%(mission)s”") % words
    else:
        sentence = _("Survived stage %(stage)s, “%(mission)s”") % words
    return f"{sentence} · {line.campaign}" if line.campaign else sentence


def _describe_award(line: Earned | Lost | Healed | Moved | Gave | Received) -> str:
    words = {"award": line.name, "weapon": line.weapon}
    match line:
        case Earned():
            wording = _("Gained %(award)s on %(weapon)s") if line.weapon else _("Gained %(award)s")
            return f"{wording % words} · {line.origin}" if line.origin else wording % words
        case Lost():
            return _("The master removed %(award)s") % words
        case Healed():
            return " · ".join([_("Healed of %(award)s") % words, line.by])
        case Moved():
            return _("Moved %(award)s to %(weapon)s") % words
        case Gave():
            return _("Gave %(award)s to %(name)s") % (words | {"name": line.to})
        case Received():
            return _("Received %(award)s from %(name)s, on %(weapon)s") % (words | {"name": line.giver})


def _describe_difference(difference: Difference) -> str:
    before, after = difference.before, difference.after
    match difference.what:
        case "weapon" | "ability" if not before:
            return _("added %(weapon)s") % {"weapon": after}
        case "weapon" | "ability" if not after:
            return _("removed %(weapon)s") % {"weapon": before}
        case "weapon" | "ability":
            return _("changed %(weapon)s") % {"weapon": after}
        case "name":
            return f"{before} → {after}"
        case "class_name":
            return f"{_('The class’s name')} {before or '–'} → {after or '–'}"
        case "keywords":
            return f"{_('Keywords')} {before or '–'} → {after or '–'}"
        case "class":
            return f"{rule_name(before)} → {rule_name(after)}"
    stat = Stat(difference.what)
    return f"{STATS[stat]} {notation(stat, int(before))} → {notation(stat, int(after))}"


def describe(line: HistoryEntry) -> str:
    if isinstance(line, Fought):
        return _describe_stage(line)
    if isinstance(line, Edited):
        return _("Sheet edited: %(changes)s") % {
            "changes": "; ".join(map(_describe_difference, line.differences))
        }
    return _describe_award(line)
