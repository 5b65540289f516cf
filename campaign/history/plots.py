"""The three plots, each with the same facts in words and as a table. One with nothing to say is None."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.history import svg
from campaign.history.tallies import SIDES
from campaign.stages.points import POINTS_TO_A_CHAPTER

# Pearson's test, with five degrees of freedom: it needs five throws a face, and fair dice fail it 1 in 20.
FEWEST_THROWS = 30
UNUSUAL = 11.07


class Plot(NamedTuple):
    title: str
    summary: str
    svg: SafeString
    heads: tuple[str, str]
    rows: list[tuple[int, int]]


def _tells_a_story(totals: Mapping[int, int]) -> bool:
    """Whether a line has two points after its start, and is not flat."""
    return len(totals) > 2 and len(set(totals.values())) > 1


def points_plot(totals: Mapping[int, int]) -> Plot | None:
    """The plot of victory points. `totals` has them after each stage, by its number."""
    if not _tells_a_story({0: 0, **totals}):
        return None
    last = max(totals)
    summary = _("Victory points after stage %(stage)s: %(points)s. A chapter takes %(chapter)s.")
    return Plot(
        _("Victory points, stage by stage"),
        summary % {"stage": last, "points": totals[last], "chapter": POINTS_TO_A_CHAPTER},
        svg.line({0: 0, **totals}, POINTS_TO_A_CHAPTER),
        (_("Stage"), _("Victory points")),
        list(totals.items()),
    )


def wounds_plot(totals: Mapping[int, int]) -> Plot | None:
    if not _tells_a_story(totals):
        return None
    summary = _("From %(first)s at the start to %(last)s in round %(round)s.")
    return Plot(
        _("The squad’s wounds, round by round"),
        summary % {"first": totals[0], "last": totals[max(totals)], "round": max(totals)},
        svg.line(totals),
        (_("Round"), _("Wounds left")),
        list(totals.items()),
    )


def _verdict(counts: Mapping[int, int], fair: float) -> str:
    if sum((count - fair) ** 2 / fair for count in counts.values()) > UNUSUAL:
        return _("Unusual: fair dice stray this far less than one time in twenty.")
    return _("In line with fair dice.")


def dice_plot(thrower: str, thrown: Counter[int]) -> Plot | None:
    if thrown.total() < FEWEST_THROWS:
        return None
    counts, total = {face: thrown[face] for face in range(1, SIDES + 1)}, thrown.total()
    mean = number_format(f"{sum(face * count for face, count in counts.items()) / total:.2f}")
    summary = _("%(count)s dice, averaging %(mean)s.")
    return Plot(
        thrower,
        f"{summary % {'count': total, 'mean': mean}} {_verdict(counts, total / SIDES)}",
        svg.bars(counts, total / SIDES),
        (pgettext("of a die", "Face"), _("Times thrown")),
        list(counts.items()),
    )
