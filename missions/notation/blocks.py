"""Gathering lines into blocks, one for each sheet."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import Struct

from common.refusals import Refused
from missions.importing.units import COUNT
from missions.importing.values import LONGEST_TEXT, brief
from missions.notation import words
from missions.notation.kinds import Kind, kind_of
from missions.notation.lines import Line
from missions.notation.parts import name_in, tokens_of, values_among
from missions.notation.tokens import DISTANCE, LOOSE, Token

MOST_SHEETS = 50


class Problem(NamedTuple):
    """What is wrong with a line, which is quoted as `text`."""

    line: int
    text: str
    why: str


class Statement(Struct):
    """A line or, where values go on below it, several that are read as one."""

    lines: list[Line]
    text: str
    tokens: list[Token]
    kind: Kind

    @classmethod
    def of(cls, lines: list[Line], text: str) -> "Statement":
        tokens = tokens_of(text)
        return cls(lines, text, tokens, kind_of(text, tokens, lines[0]))

    @property
    def keys(self) -> set[str]:
        return {token.key for token in values_among(self.tokens)} - set(LOOSE)

    def problem(self, why: str) -> Problem:
        return Problem(self.lines[0].number, brief(self.lines[0].text), why)


class Block(Struct):
    head: Statement
    rest: list[Statement] = []

    @property
    def lines(self) -> list[Line]:
        return [line for statement in (self.head, *self.rest) for line in statement.lines]


def _statement(line: Line) -> Statement:
    if line.is_too_long:
        return Statement([line], "", [], Kind.WORDS)
    text = words.after(words.NAME, line.text) or words.after(words.WEAPON, line.text) or line.text
    return Statement.of([line], text)


def _goes_on(above: Statement, below: Statement) -> bool:
    """Values with no name belong to the line above, if that has none of the same."""
    if above.kind not in (Kind.WORDS, Kind.HEAD, Kind.WEAPON) or below.kind == Kind.ABILITY:
        return False
    if not above.text or not values_among(below.tokens) or len(above.text + below.text) > LONGEST_TEXT:
        return False
    if name_in(below.text, below.tokens) or above.keys & below.keys:
        return False
    if above.keys <= {COUNT}:
        return True
    if above.kind != Kind.WEAPON:
        return (above.kind, below.kind) == (Kind.HEAD, Kind.MORE)
    return below.kind == Kind.WEAPON or (above.keys <= {COUNT, DISTANCE} and not below.lines[0].apart)


def _statements(lines: list[Line]) -> list[Statement]:
    statements: list[Statement] = []
    for below in map(_statement, lines):
        if statements and _goes_on(above := statements[-1], below):
            statements[-1] = Statement.of(
                above.lines + below.lines, f"{above.text.rstrip(':')}, {below.text}"
            )
        elif below.kind != Kind.HEADING:
            statements.append(below)
    return statements


def _begins_a_sheet(statement: Statement, following: Statement | None) -> bool:
    """A name with no values begins one too if weapons follow, lest they go to the sheet above."""
    if statement.kind == Kind.MORE:
        return statement.lines[0].apart and len(statement.keys) > 2
    if statement.kind == Kind.WORDS and statement.text and statement.lines[0].apart:
        return following is not None and following.kind in (Kind.WEAPON, Kind.MORE)
    return statement.kind == Kind.HEAD


def blocks_of(lines: list[Line]) -> tuple[list[Block], list[Statement]]:
    """The blocks, and whatever is above the first."""
    statements, blocks, above = _statements(lines), list[Block](), list[Statement]()
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if _begins_a_sheet(statement, following):
            blocks.append(Block(statement))
        else:
            (blocks[-1].rest if blocks else above).append(statement)
    if len(blocks) > MOST_SHEETS:
        why = _("The text has more than %(most)s sheets. Paste a part at a time.")
        raise Refused(why % {"most": MOST_SHEETS})
    return blocks, above
