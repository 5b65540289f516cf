"""What a character did in one stage, and where an award came from. Both are data, worded for each reader."""

from collections.abc import Container
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from msgspec.structs import astuple

from engine.data.base import Data
from engine.data.setup import MarkerKind
from engine.views.units import Who
from rulebook.blows import Blow
from rulebook.log_lines import name
from rulebook.names import rule_name

LINE_LENGTH = 140


class Deeds(Data, frozen=True):
    kills: int = 0
    dealt: int = 0
    taken: int = 0
    healing: int = 0

    @property
    def figures(self) -> list[tuple[str, int]]:
        titles = (_("Kills"), _("Damage dealt"), _("Damage taken"), pgettext("wounds restored", "Healing"))
        return list(zip(titles, astuple(self), strict=True))

    def __add__(self, other: "Deeds") -> "Deeds":
        return Deeds(*map(sum, zip(astuple(self), astuple(other), strict=True)))


class FeatKind(StrEnum):
    BOSS = "boss"
    GOAL = "goal"
    RESCUE = "rescue"
    HELD = "held"
    DELIVERY = "delivery"
    OBJECTIVE = "objective"
    HEALING = "healing"
    KILLS = "kills"
    CRATES = "crates"
    DAMAGE = "damage"
    UNDER_FIRE = "under_fire"
    TACTIC = "tactic"
    STOOD = "stood"


class Feat(Data, frozen=True):
    """The best thing that a character did in a stage. For an objective, `count` is its number."""

    kind: FeatKind
    count: int = 0
    name: str = ""

    def __str__(self) -> str:
        objective = f"“{self.name}”" if self.name else _("objective %(number)s") % {"number": self.count}
        words = {"count": self.count, "name": self.name, "objective": objective}
        if self.kind == FeatKind.TACTIC:
            words["name"] = rule_name(self.name)
        return _wording(self) % words


def _wording(feat: Feat) -> str:
    count = feat.count
    if feat.name and feat.kind == FeatKind.KILLS:
        return _("Fells %(name)s")
    if feat.name and feat.kind == FeatKind.HEALING:
        return _("Patches up %(name)s")
    return {
        FeatKind.BOSS: _("Deals %(name)s the killing blow"),
        FeatKind.GOAL: _("Lands the blow that wins “%(name)s”"),
        FeatKind.RESCUE: _("Brings %(name)s to safety"),
        FeatKind.HELD: _("Holds %(objective)s"),
        FeatKind.DELIVERY: _("Makes the delivery at %(objective)s"),
        FeatKind.OBJECTIVE: _("Activates %(objective)s"),
        FeatKind.HEALING: ngettext("Patches up %(count)s comrade", "Patches up %(count)s comrades", count),
        FeatKind.KILLS: ngettext("Fells %(count)s enemy", "Fells %(count)s enemies", count),
        FeatKind.CRATES: ngettext("Opens %(count)s weapon crate", "Opens %(count)s weapon crates", count),
        FeatKind.DAMAGE: ngettext(
            "Deals the enemy %(count)s wound", "Deals the enemy %(count)s wounds", count
        ),
        FeatKind.UNDER_FIRE: ngettext("Draws %(count)s enemy attack", "Draws %(count)s enemy attacks", count),
        FeatKind.TACTIC: _("Backs the squad up: %(name)s"),
        FeatKind.STOOD: ngettext(
            "Holds the line for %(count)s round", "Holds the line for %(count)s rounds", count
        ),
    }[feat.kind]


class Find(Data, frozen=True):
    """A crate that was opened: its number, and its label on the board."""

    round: int
    crate: int
    label: str = ""

    def __str__(self) -> str:
        crate = name(Who("", self.label, self.crate, marker=MarkerKind.CRATE))
        return _("%(crate)s, opened in round %(round)s") % {"crate": crate, "round": self.round}


class Outing(Data, frozen=True):
    """A stage played on paper has only what the master typed: a `line` and a `blow`.

    `dice` has how often the character threw each face.
    """

    deeds: Deeds | None = None
    dice: tuple[int, ...] = ()
    feat: Feat | None = None
    line: str = ""
    blow: Blow | None = None
    finds: tuple[Find, ...] = ()

    @property
    def best(self) -> str:
        fell_at_once = self.blow is not None and self.feat == Feat(FeatKind.STOOD, 1)
        return self.line or ("" if fell_at_once else str(self.feat or ""))


class Occasion(Data, frozen=True):
    """Where an award was earned. An epilogue has no `stage`."""

    campaign: str
    stage: int = 0
    blow: Blow | None = None
    find: Find | None = None

    def words(self, mission: str, within: Container[str] = ()) -> str:
        stage = _("Stage %(number)s: %(mission)s") % {"number": self.stage, "mission": mission}
        blow = self.blow if self.blow != Blow() else None
        campaign = "" if self.campaign in within else self.campaign
        return " · ".join(map(str, filter(None, [blow, self.find, self.stage and stage, campaign])))
