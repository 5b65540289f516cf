"""A battle's whole log, newest first, a page at a time."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import engine
from battles import log, store
from battles.access import seated
from battles.hosts import host_of
from battles.models import Battle, Entry
from battles.store import state_of
from engine.data.battle import Battle as State
from engine.data.commands import Seat

PAGE_BYTES = 120_000
# A row of enemies' attacks is one step, and can be longer than a page.
_LINES_AT_A_TIME = 20
_ENTRIES_AT_A_TIME = 50


class Position(NamedTuple):
    """Where a page begins. Unlike a page's number, it stays true while play goes on."""

    entry: int
    line: int = 0


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None


def _entries(battle: Battle) -> QuerySet[Entry]:
    standing = battle.entries.filter(undone=False, number__lte=battle.revision)
    return standing.exclude(events="[]").defer("state")


def _end_of_round(battle: Battle, round_: int) -> Position:
    played = _entries(battle).exclude(kind=Entry.Kind.UNDO)
    numbers = list(played.values_list("number", flat=True))
    after = bisect_right(numbers, round_, key=lambda n: store.events_of(played.get(number=n))[0].round)
    return Position(numbers[after] - 1 if after < len(numbers) else battle.revision)


def _pieces(battle: Battle, state: State, seat: Seat, start: Position) -> Iterator[tuple[Position, log.Step]]:
    latest = start.entry
    while entries := list(_entries(battle).filter(number__lte=latest).reverse()[:_ENTRIES_AT_A_TIME]):
        latest = entries[-1].number - 1
        for entry in entries:
            step = log.step_of(entry, state, seat)
            # An undo shows as one line, however much it undid.
            size = max(1, len(step.lines)) if step.kind == Entry.Kind.UNDO else _LINES_AT_A_TIME
            for line in range(start.line if entry.number == start.entry else 0, len(step.lines), size):
                yield Position(entry.number, line), replace(step, lines=step.lines[line : line + size])


def _page(
    pieces: Iterator[tuple[Position, log.Step]], rewinds: bool
) -> tuple[list[log.Step], Position | None]:
    """Its steps, and where the next page begins."""
    steps: list[log.Step] = []
    size = 0
    for position, piece in pieces:
        size += len(render_to_string("battles/_step.html", {"step": piece, "rewinds": rewinds}).encode())
        if steps and size > PAGE_BYTES:
            return steps, position
        if steps and position.line:
            steps[-1] = replace(piece, lines=steps[-1].lines + piece.lines)
        else:
            steps.append(piece)
    return steps, None


@never_cache
@require_safe
def full_log(request: HttpRequest, pk: int) -> HttpResponse:
    battle, actor = seated(request.user, pk)
    state, rewinds = state_of(battle), actor.seat.in_charge and not battle.closed
    start = latest = Position(battle.revision)
    if round_ := _number(request, "round"):
        start = _end_of_round(battle, round_)
    elif entry := _number(request, "entry"):
        start = Position(entry, _number(request, "line") or 0)
    steps, earlier = _page(_pieces(battle, state, actor.seat, start), rewinds)
    context = {
        "battle": battle,
        "host": host_of(battle, actor.seat, request),
        "revision": battle.revision,
        "steps": steps,
        "rewinds": rewinds,
        "master": actor.seat.master,
        "earlier": earlier,
        "later": start != latest,
        "rounds": range(1, engine.view(state, actor.seat).round + 1),
        "round": round_,
    }
    return render(request, "battles/log.html", context)
