"""The latest events as the shared screen tells them: one attack, charge, card or deed at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _

from battles.log import Line
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.views.events import EventView
from engine.views.units import Who

_THROWS = (Kind.ROLLED, Kind.COUNTED, Kind.RESULT_GIVEN)
_OF_AN_ATTACK = (
    Purpose.ATTACKS,
    Purpose.HIT,
    Purpose.WOUND,
    Purpose.SAVE,
    Purpose.DAMAGE,
    Purpose.EXTRA_HITS,
)
_CONSEQUENCES = (Kind.DAMAGED, Kind.HEALED, Kind.DIED, Kind.SHOCKED, Kind.TRANSFORMED)
_DEEDS = (
    *(Kind.USED, Kind.TOOK, Kind.RELOADED, Kind.EVADED, Kind.HELD, Kind.STOPPED),
    *(Kind.DELIVERED, Kind.BROUGHT_TO_SAFETY, Kind.LEFT, Kind.NOTED),
)


class About(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    CARD = "card"
    DEED = "deed"


@dataclass
class Beat:
    """`entry` is where its last line was told. Each line has an id that stays the same as play goes on."""

    about: About
    unit: Who | None = None
    target: Who | None = None
    name: str | None = None
    lines: list[tuple[str, Line]] = field(default_factory=list)
    entry: int = 0
    over: bool = False

    @property
    def id(self) -> str:
        """It no longer changes once the beat is over."""
        return f"{self.lines[-1][0]}-beat" if self.lines else ""

    @property
    def has_dice(self) -> bool:
        """Whether the table would miss something if it were never shown whole."""
        in_the_tray = any(line.event.purpose == Purpose.TRAY for _id, line in self.lines)
        return in_the_tray or self.about in (About.ATTACK, About.CHARGE)

    def is_of(self, other: "Beat") -> bool:
        return (self.about, self.unit, self.target) == (other.about, other.unit, other.target)

    @property
    def throws(self) -> list[tuple[str, Line]]:
        return [(id_, line) for id_, line in self.lines if line.event.kind in (Kind.ROLLED, Kind.COUNTED)]

    @property
    def told(self) -> list[tuple[str, Line]]:
        """What is put in words, since it has no dice to show."""
        silent = (Kind.ROLLED, Kind.COUNTED, Kind.CARD_PLAYED, *(_THROWS if self.verdict else ()))
        return [(id_, line) for id_, line in self.lines if line.event.kind not in silent]

    @property
    def outcome(self) -> str:
        """All of it in one line."""
        fates = (Kind.DAMAGED, Kind.DIED, Kind.TRANSFORMED)
        harm = [line for _id, line in self.lines if line.event.kind in fates]
        return (harm[-1] if harm and self.about != About.CARD else self.lines[-1][1]).text

    @property
    def harmed(self) -> bool:
        return any(line.event.kind in (Kind.DAMAGED, Kind.CHARGED) for _id, line in self.lines)

    @property
    def verdict(self) -> str:
        """How an attack came to nothing. Any other end is in its lines."""
        if self.about != About.ATTACK or self.harmed or not (self.over and self.lines):
            return ""
        last = self.lines[-1][1].event
        if last.purpose == Purpose.HIT and not (last.success or last.amount):
            return _("Missed")
        return _("Saved") if last.purpose == Purpose.SAVE else _("No damage")


def _subject(event: EventView) -> Beat | None:
    """The beat that an event belongs to by its own nature, and not only by following it."""
    is_written = event.label and not (event.roll and event.roll.was)
    if event.kind in _THROWS and event.purpose in _OF_AN_ATTACK and event.target and not is_written:
        unit, target = (
            (event.target, event.unit) if event.purpose == Purpose.SAVE else (event.unit, event.target)
        )
        return Beat(About.ATTACK, unit, target)
    if event.purpose == Purpose.CHARGE or event.kind in (Kind.CHARGED, Kind.FELL_SHORT):
        return Beat(About.CHARGE, event.unit, event.target)
    if event.kind in (Kind.CARD_PLAYED, Kind.CARD_STRUCK) or event.purpose == Purpose.ABILITY:
        return Beat(About.CARD, name=event.label)
    return None


def beats(entries: Iterable[tuple[int, list[Line]]]) -> list[Beat]:
    """From the lines of each entry, oldest first. The last beat may still be under way."""
    found: list[Beat] = []
    weapons: dict[tuple[Who | None, Who | None], str | None] = {}
    for number, lines in entries:
        for place, line in enumerate(lines):
            event, last = line.event, found[-1] if found else None
            if event.kind == Kind.WENT_BACK:
                del found[-1:]
            if event.kind == Kind.ATTACK_DECLARED:
                weapons[event.unit, event.target] = event.weapon
            if last and event.kind in (Kind.ATTACK_DECLARED, Kind.CHARGE_DECLARED, Kind.TURN_ENDED):
                last.over = True
            thrown = event.kind in _THROWS and event.purpose != Purpose.INITIATIVE
            if beat := _subject(event):
                beat.name = beat.name or weapons.get((beat.unit, beat.target))
                again = last and last.is_of(beat) and last.name == beat.name and not last.over
                tested = last and last.lines and last.lines[-1][1].event.purpose == Purpose.ABILITY
                goes_on = again and (
                    tested if event.kind == Kind.CARD_PLAYED else event.purpose != Purpose.ABILITY
                )
            elif thrown or event.kind in (*_CONSEQUENCES, *_DEEDS):
                beat = Beat(About.DEED, event.unit, event.target)
                caused = last and (
                    last.entry == number
                    or last.name == event.label
                    or event.kind in _CONSEQUENCES
                    or event.purpose == Purpose.IGNORE
                )
                goes_on = caused and last and not last.over and event.purpose != Purpose.TRAY
            else:
                continue
            if not goes_on:
                if last:
                    last.over = True
                found.append(beat)
            found[-1].lines.append((f"{number}-{place}", line))
            found[-1].entry = number
    return found
