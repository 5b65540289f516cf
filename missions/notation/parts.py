"""A line of values, taken apart into its name, its values and its words."""

from collections.abc import Callable, Container, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from engine.data.stats import Stat
from engine.rules.weapon_abilities import NOTE, read_ability
from missions.importing.units import COUNT, Loss
from missions.importing.values import brief
from missions.notation.lines import Unreadable
from missions.notation.tokens import COMMA, DASH, LOOSE, MELEE, NUMBER, POINTS, RANGED, WORD, Token, scan

T = TypeVar("T")

_AROUND_A_NAME = " ,;:=|·•/-–—(["
_DOUBTFUL_IN_A_NAME = 3


class Parts(NamedTuple):
    """`name` and `phrases` still have any quotes. `guesses` says what was read by its place alone."""

    line: str
    name: str
    values: list[Token]
    phrases: list[str]
    guesses: list[Loss]

    def written(self, *tokens: Token) -> str:
        return brief(" ".join(self.line[token.start : token.end] for token in tokens))

    def labelled(self, meanings: dict[str, str], wanted: Container[str], stray: str) -> dict[str, str]:
        """The text of each value that says what it is. `stray` is why one that is not `wanted` is refused."""
        texts: dict[str, str] = {}
        for token in self.values:
            if (key := meanings.get(token.key, token.key)) in LOOSE:
                continue
            if key not in wanted:
                raise Unreadable(stray % {"text": self.written(token)})
            if key in texts:
                why = _(
                    "“%(text)s” is a second value of the same kind. "
                    "Keep one, and give each weapon a line of its own."
                )
                raise Unreadable(why % {"text": self.written(token)})
            texts[key] = token.text
        return texts

    def loose(self) -> list[Token]:
        return [token for token in self.values if token.key in LOOSE]

    def guess(self, what: object, token: Token) -> str:
        why = _("“%(text)s”, going by its place on the line.") % {"text": token.text}
        self.guesses.append(Loss(str(what), why))
        return token.text


def is_known_ability(text: str) -> bool:
    return read_ability(text).rule != NOTE


def _is_prose(text: str, clause: list[Token]) -> bool:
    words = [token for token in clause if token.key == WORD]
    return len(words) > 1 and not is_known_ability(
        " ".join(text[token.start : token.end] for token in clause if token.key in (WORD, *LOOSE))
    )


def tokens_of(text: str) -> list[Token]:
    """A clause of prose after a weapon's damage, such as `+1 AP against walls`, holds no value."""
    tokens, armed = [], False
    for _is_comma, group in groupby(scan(text), lambda token: token.key == COMMA):
        clause = list(group)
        tokens += (
            [token._replace(key=WORD) for token in clause] if armed and _is_prose(text, clause) else clause
        )
        armed = armed or any(token.key == Stat.DAMAGE for token in clause)
    return tokens


def values_among(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.key not in (WORD, COMMA, DASH, POINTS)]


def _belongs_to(phrase: str, token: Token) -> bool:
    """As the 1 belongs to `rapid fire`, and not to `pistol`."""
    if token.key not in LOOSE or token.key == DASH:
        return False
    return not is_known_ability(phrase) or is_known_ability(f"{phrase} {token.text}")


def _phrases_and_values(text: str, tokens: list[Token]) -> tuple[list[str], list[Token]]:
    phrases: list[str] = []
    values, begun = [], None
    for token in tokens:
        if begun is None and token.key == WORD:
            begun = token.start
            phrases.append(text[begun : token.end])
        elif begun is not None and (token.key == WORD or _belongs_to(phrases[-1], token)):
            phrases[-1] = text[begun : token.end]
        else:
            begun = None
            values += [] if token.key in (COMMA, POINTS) else [token]
    return list(filter(None, (phrase.rstrip(".!") for phrase in phrases))), values


def _split(text: str, tokens: list[Token], first: int) -> Parts:
    named = tokens[:first]
    keys = [token.key for token in named]
    if counted_in_words := COUNT not in keys and keys[:2] == [NUMBER, WORD]:
        named[0] = named[0]._replace(key=COUNT)
    name = text[: tokens[first].start] if tokens[first:] else text
    for token in reversed(named):
        if token.key in (COUNT, POINTS):
            name = f"{name[: token.start].rstrip(' ([')} {name[token.end :].lstrip(' )]')}"
    phrases, values = _phrases_and_values(text, tokens[first:])
    counts = [token for token in named if token.key == COUNT]
    parts = Parts(text, name.rstrip(_AROUND_A_NAME).lstrip(" ,;:"), counts + values, phrases, [])
    if counted_in_words:
        parts.guess(_("How many"), named[0])
    return parts


def _starts(tokens: list[Token]) -> Iterator[int]:
    """Where the values may begin: at the first, or after those that could end a name."""
    for place, token in enumerate(tokens):
        before_a_word = any(other.key == WORD for other in tokens[place + 1 : place + 2])
        if token.key in (WORD, COMMA, DASH, POINTS, COUNT) or (
            before_a_word and token.key in (NUMBER, MELEE, RANGED)
        ):
            continue
        yield place
        if not token.weak:
            return
    yield len(tokens)


def first_reading(text: str, tokens: list[Token], read: Callable[[Parts], T]) -> T:
    """With the shortest name that leaves values which make sense, so `Rifle M16 24"` keeps its `M16`."""
    refusals: list[Unreadable] = []
    for first in list(_starts(tokens))[: _DOUBTFUL_IN_A_NAME + 1]:
        if refusals and first == len(tokens):
            break
        try:
            return read(_split(text, tokens, first))
        except Unreadable as refusal:
            refusals.append(refusal)
    raise refusals[-1]


def name_in(text: str, tokens: list[Token]) -> str:
    return _split(text, tokens, next(_starts(tokens))).name
