"""Telling what a line is: a sheet's first line, a weapon, an ability, or none of those."""

from enum import Enum, auto
from itertools import takewhile

from engine.data.stats import Stat
from missions.importing.gaps import OPTIONAL
from missions.importing.units import COUNT
from missions.notation import words
from missions.notation.lines import Line
from missions.notation.parts import is_known_ability, name_in, values_among
from missions.notation.quoting import cut_at
from missions.notation.tokens import (
    COMMA,
    DICE,
    DISTANCE,
    LOOSE,
    MELEE,
    NUMBER,
    PAIR,
    RANGED,
    ROLL,
    WORD,
    Token,
    scan,
)

_SAVES = (Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
OF_A_SHEET = (PAIR, Stat.MOVE, Stat.TOUGHNESS, Stat.WOUNDS, *_SAVES)
OF_A_WEAPON = (Stat.RANGE, Stat.ATTACKS, Stat.DAMAGE, Stat.AP, MELEE, RANGED, DICE)
_ROLLS = (ROLL, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL)
_SHORT_NAME = 3


class Kind(Enum):
    HEAD = auto()
    WEAPON = auto()
    ABILITY = auto()
    # A sheet's class, keywords or values, on a line of their own.
    MORE = auto()
    HEADING = auto()
    WORDS = auto()


def _weight(tokens: list[Token], keys: tuple[str, ...]) -> float:
    return sum(0.5 if token.weak else 1 for token in tokens if token.key in keys)


def _as_a_sheet(tokens: list[Token]) -> float:
    return _weight(tokens, OF_A_SHEET) + (_weight(tokens, _ROLLS) > 1)


def _is_an_ability(text: str, tokens: list[Token]) -> bool:
    """`Name: text`, unless what follows the colon is values, as in `Rifle: 24" 💥1`."""
    name, *rest = cut_at(":", text, 1)
    if not (name and rest and rest[0]) or all(token.key != WORD for token in tokens):
        return False
    if tokens[0].key in OPTIONAL and tokens[0].end > len(name):
        # `Invulnerable: 4+` is a value, unless its words go on.
        following = text[tokens[0].end :]
        return bool(words.CONDITION.match(following.lstrip(" ,([")) or tokens[1].key == WORD)
    if any(token.key != WORD and 0 < token.start < len(name) < token.end for token in tokens):
        return False
    if any(token.key == PAIR for token in tokens) and _as_a_sheet(tokens) > 1:
        return False
    named = [token for token in values_among(scan(name)) if not token.weak]
    if len(named) > 1 or any(token.key == Stat.DAMAGE for token in named):
        return False
    told = scan(words.ODD_RANGE.sub(",", rest[0]))
    opening = list(takewhile(lambda token: token.key != WORD, told))
    values = values_among(opening)
    closed = len(opening) == len(told) or (opening and opening[-1].key == COMMA)
    return not (
        any(token.key == Stat.DAMAGE for token in values) or len(values) > 2 or (len(values) == 2 and closed)
    )


def _is_more(text: str, tokens: list[Token]) -> bool:
    if words.KEYWORDS.match(text) or words.FIRES_EVERYTHING.fullmatch(text):
        return True
    return bool(words.CLASS.match(text)) and not _as_a_sheet(tokens) and not _weight(tokens, OF_A_WEAPON)


def _is_a_bare_weapon(text: str, tokens: list[Token], line: Line) -> bool:
    """With no symbol, `Knife 1` differs from a title or a remark only by its place and its length."""
    numbered = [token.key for token in tokens if token.key != COUNT]
    name = numbered[: numbered.index(NUMBER)]
    return (
        not (line.apart or line.begins_a_message)
        and set(name) == {WORD}
        and len(name) <= _SHORT_NAME
        and not words.WAVE.fullmatch(text)
        and (numbered[len(name) + 1 : len(name) + 2] != [WORD])
    )


def kind_of(text: str, tokens: list[Token], line: Line) -> Kind:
    if words.HEADING.fullmatch(text):
        return Kind.HEADING
    if words.ABILITY.match(text) or words.CLASS_ABILITY.match(text):
        return Kind.ABILITY
    if _is_more(text, tokens):
        return Kind.MORE
    if _is_an_ability(text, tokens):
        return Kind.ABILITY
    values = values_among(tokens)
    keys = {token.key for token in values}
    sheet, weapon = _as_a_sheet(tokens), _weight(tokens, OF_A_WEAPON)
    if values and not weapon and not name_in(text, tokens):
        return Kind.MORE
    if len(values) == 1 and keys <= set(_SAVES):
        return Kind.WORDS
    if sheet >= 2 or (sheet >= 1 and sheet > weapon):
        return Kind.HEAD
    if weapon and (Stat.DAMAGE in keys or len(values) > 1 or tokens[-1].key != WORD):
        return Kind.WEAPON
    if COUNT in keys and keys <= {COUNT, DISTANCE}:
        # `Guards x5` is a sheet that lacks its values, and `1x Launcher` a weapon that does.
        return Kind.WEAPON if tokens[0].key == COUNT and not line.apart else Kind.HEAD
    if DISTANCE in keys:
        reach = next(place for place, token in enumerate(tokens) if token.key == DISTANCE)
        told = list(takewhile(lambda token: token.key == WORD, tokens[reach + 1 :]))
        prose = len(told) > 1 and not is_known_ability(text[told[0].start :].partition(",")[0])
        return Kind.WORDS if prose else Kind.WEAPON
    if NUMBER in keys and keys <= {*LOOSE, COUNT, Stat.STRENGTH, *_ROLLS}:
        return Kind.WEAPON if _is_a_bare_weapon(text, tokens, line) else Kind.WORDS
    return Kind.WORDS
