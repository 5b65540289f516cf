"""Finished skirmishes as files, with their logs as a spectator reads them."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from battles import log
from battles.spreadsheet import row_of, write_logs
from common.escaping import cell, text
from engine.data.commands import SPECTATOR
from skirmish.briefing import Briefing, briefing_of
from skirmish.models import Skirmish
from skirmish.results import Result, result_of

FORMAT = 1


class Record(NamedTuple):
    squad: str
    finished_at: datetime
    briefing: Briefing
    result: Result
    lines: list[log.Line]


def records(skirmishes: Iterable[Skirmish]) -> Iterator[Record]:
    """The finished skirmishes with their logs, read one at a time so that play elsewhere never waits long."""
    for one in skirmishes:
        if one.battle and one.finished_at and (result := result_of(one)):
            yield Record(
                one.name, one.finished_at, briefing_of(one.plan), result, log.lines(one.battle, SPECTATOR)
            )


def _entry(record: Record) -> dict[str, object]:
    briefing = record.briefing
    return {
        "squad": record.squad,
        "finished_at": record.finished_at,
        "difficulty": briefing.difficulty,
        "deployment": briefing.deployment,
        "round_limit": briefing.round_limit,
        **({"modules": briefing.modules} if briefing.modules else {}),
        "band": briefing.band,
        "enemies": [{"name": foes.name, "kind": foes.kind, "count": foes.number} for foes in briefing.foes],
        "board": briefing.board,
        "result": record.result,
        "log": [{"text": line.text, "event": line.event} for line in record.lines],
    }


def _json(played: Iterable[Record]) -> bytes:
    whole = {"format": FORMAT, "skirmishes": [_entry(record) for record in played]}
    return msgspec.json.format(msgspec.json.encode(whole), indent=1)


def _cells(number: int, record: Record) -> list[object]:
    result = record.result
    return [
        *(number, localdate(record.finished_at), cell(record.squad), record.briefing.level, result.title),
        *(result.squad_points, result.enemy_points),
    ]


def _csv(played: Iterable[Record]) -> bytes:
    heads = [
        *(_("Skirmish"), _("Date"), _("Squad"), _("Difficulty"), _("Verdict")),
        *(_("The squad’s points"), _("The enemy’s points")),
    ]
    logs = ((_cells(n, record), map(row_of, record.lines)) for n, record in enumerate(played, 1))
    return write_logs(heads, logs)


def _section(title: str, items: Iterable[str]) -> Iterator[str]:
    if listed := "\n".join(f"- {text(item)}" for item in items):
        yield f"### {text(title)}"
        yield listed


def _told(record: Record) -> Iterator[str]:
    briefing, result = record.briefing, record.result
    yield f"## {text(record.squad)} · {localdate(record.finished_at):%Y-%m-%d}"
    yield f"**{text(result.title)} {result.squad_points}–{result.enemy_points}** · {text(result.how)}"
    rounds = _("Rounds played: %(rounds)s") % {"rounds": result.rounds}
    yield text(f"{briefing.level} · {briefing.table} · {rounds} {briefing.played_with}".strip())
    cards = (
        f"{card.name} ({_('Solved') if card.solved else _('Not solved')}): {card.text}"
        for card in result.cards
    )
    yield from _section(_("Mission cards"), cards)
    yield from _section(_("Survivors"), result.survivors)
    yield from _section(_("The fallen"), result.fallen)
    yield from _section(briefing.band, (f"{f.number} × {f.name} ({f.kind})" for f in briefing.foes))
    yield from _section(_("The whole log"), (line.text for line in record.lines))


def _markdown(played: Iterable[Record]) -> bytes:
    blocks = [f"# {_('Skirmishes')}", *(block for record in played for block in _told(record))]
    return ("\n\n".join(blocks) + "\n").encode()


class Format(NamedTuple):
    name: str
    content_type: str
    write: Callable[[Iterable[Record]], bytes]


FORMATS = {
    "md": Format("Markdown", "text/markdown; charset=utf-8", _markdown),
    "csv": Format("CSV", "text/csv; charset=utf-8", _csv),
    "json": Format("JSON", "application/json", _json),
}
