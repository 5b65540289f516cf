"""The blow that felled a unit: found in a log, kept as data, and put in words."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from engine.data.base import Data
from engine.data.events import Kind
from engine.views.events import EventView
from engine.views.units import Who
from rulebook.log_lines import name
from rulebook.names import rule_name


class Blow(Data, frozen=True):
    """`by` names who dealt it, `label` a card, and `rule` any other cause. What is unknown is blank."""

    round: int = 0
    by: str = ""
    rule: str = ""
    label: str = ""

    @property
    def cause(self) -> str:
        means = self.label or (str(rule_name(self.rule)) if self.rule else "")
        return f"{self.by} ({means})" if self.by and means else self.by or means

    def __str__(self) -> str:
        words = {"cause": self.cause, "round": self.round}
        if not self.round:
            return _("Struck down by %(cause)s") % words if self.cause else _("Fell")
        if self.by:
            return _("Struck down by %(cause)s in round %(round)s") % words
        return (
            _("Fell to %(cause)s in round %(round)s") if self.cause else _("Fell in round %(round)s")
        ) % words


def blow_of(death: EventView, before: EventView | None) -> Blow:
    """From a death, and the event before it. One that the master's correction brought has no cause."""
    if not (before and before.kind == Kind.DAMAGED and before.target == death.unit and before.slain):
        return Blow(death.round)
    return Blow(death.round, name(before.unit) if before.unit else "", before.rule, before.label)


def deaths(events: Sequence[EventView]) -> Iterator[tuple[Who, Blow]]:
    for before, event in zip([None, *events], events, strict=False):
        if event.kind == Kind.DIED and event.unit:
            yield event.unit, blow_of(event, before)
