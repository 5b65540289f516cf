"""Cutting a line into values and words. Every repeat in a pattern is bounded, or cannot backtrack."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.data.stats import Stat
from missions.importing.ranges import OTHER_LENGTHS
from missions.importing.units import COUNT
from missions.notation.quoting import QUOTED
from missions.notation.words import LABELS, SIGN, SIGNS, any_of

# What a token may be, besides a `Stat`, a `COUNT` or `UNUSED`.
WORD, COMMA, POINTS = "word", "comma", "points"
PAIR, DISTANCE, MELEE, RANGED = "pair", "distance", "melee", "ranged"
NUMBER, SIGNED, DICE, ROLL, DASH = "number", "signed", "dice", "roll", "dash"
# These mean something only by their place on the line.
LOOSE = (NUMBER, SIGNED, DICE, ROLL, DASH)


class Token(NamedTuple):
    """`text` is the value without its label. A `weak` one, such as `M16`, may be part of a name."""

    key: str
    text: str
    start: int
    end: int
    weak: bool = False


_MARKS = rf",;|·•()\[\]{''.join(SIGNS)}"
_MINUS = "-–—−‑"
_AP = any_of(LABELS[Stat.AP])
_END = rf"(?=$|[\s{_MARKS}]|[.!:](?:\s|$)|[{_MINUS}+]\d ?{_AP}\b)"
_SLASH_OR_END = rf"(?:(?=/)|{_END})"
# In `D6 +2 AP` the 2 is the AP, and in `D6+2 AP-1` it is not.
_IS_AP = rf" ?{_AP}\b(?! ?:? ?[{_MINUS}+]?\d{_END})"
_NUMBER = rf"\d{{1,4}}(?:[.,]\d(?![\d/+])(?!,))?{_END}"
_DICE = rf"\d{{0,2}}d\d{{1,3}}(?:(?: ?\+ ?|[-−])\d{{1,2}}(?!{_IS_AP}))?{_END}"
_ROLL = rf"\d{{1,2}}(?:\+{{1,3}}| \+{{1,3}}(?! ?\d{_IS_AP})){_SLASH_OR_END}"
_SIGNED = rf"[{_MINUS}+] ?\d{{1,2}}{_END}"
_NOTHING = rf"(?:[{_MINUS}]|n/[ad]){_SLASH_OR_END}"
_INCHES = r"""["”“″„＂]|['’‘′´]{1,2}"""
_DISTANCE = (
    rf"(?:\d{{1,3}} ?[-–/] ?)?(?:\d?d)?\d{{1,4}}(?:[.,]\d{{1,2}})?"
    rf"(?: ?(?:{_INCHES})\+?(?![^\W\d])| ?(?:cm\.?|centimetri|pollici|inch(?:es)?){_END}|in{_END}"
    # Millimetres are a calibre, and a capital M is Movement.
    rf"| ?(?!mm|(?-i:M))(?:{OTHER_LENGTHS}){_END})"
)
_UNKNOWN = rf"(?:[*?]{{1,3}}|\d[^\s{_MARKS}]{{0,12}}){_END}"
_ANY_ROLL = rf"{_ROLL}|{_NUMBER}|{_NOTHING}|(?:no|none|nessun[ao]){_END}"
_SHAPES: dict[str, str] = {
    **dict.fromkeys((Stat.MOVE, Stat.RANGE), f"{_DISTANCE}|{_NUMBER}"),
    **dict.fromkeys((Stat.TOUGHNESS, Stat.WOUNDS, COUNT), _NUMBER),
    Stat.STRENGTH: rf"{_NUMBER}|[+x×]\d{_END}(?!{_IS_AP})",
    **dict.fromkeys((Stat.ATTACKS, Stat.DAMAGE), f"{_DICE}|{_NUMBER}"),
    Stat.AP: f"{_SIGNED}|{_NUMBER}|{_NOTHING}",
}


class _Pattern(NamedTuple):
    key: str
    pattern: re.Pattern[str]
    weak: bool = False


def _pattern(key: str, pattern: str, *, weak: bool = False) -> _Pattern:
    return _Pattern(key, re.compile(pattern, re.IGNORECASE), weak)


def _labelled(key: str) -> Iterator[_Pattern]:
    shape = _SHAPES.get(key, _ANY_ROLL)
    if signs := "".join(sign for sign, stat in SIGNS.items() if stat == key):
        sign = f"[{signs}][\ufe0e\ufe0f]?"
        yield _pattern(key, rf"{sign} ?[:=]? ?(?P<value>{shape}|{_UNKNOWN})")
        yield _pattern(key, rf"{sign}(?P<value>[^\s{_MARKS}]{{0,20}})")
    words = any_of(label for label in LABELS[key] if label[1:])
    # `Melee` is also a weapon's type, which any number may follow.
    not_a_type = rf"(?!(?:mischia|melee) (?!{_ROLL}))" if key == Stat.MELEE_SKILL else ""
    yield _pattern(key, rf"{not_a_type}{words}\.? ?[:=]? ?(?P<value>{shape})")
    if key in (Stat.WOUNDS, Stat.ATTACKS, Stat.DAMAGE, Stat.AP, Stat.SAVE):
        yield _pattern(key, rf"{words} ?[:=]? ?(?!{_DISTANCE})(?P<value>{_UNKNOWN})")
    if letters := "".join(label for label in LABELS[key] if not label[1:]):
        # A small letter that stands alone is a word, as in `spada a 2 mani`.
        label = rf"(?:[{letters}] ?[:=] ?|(?-i:[{letters}]) |[{letters}])"
        odd = rf"|(?<! )(?:[*?]{{1,3}}|[-+]\d|\d{{1,2}}[-–+/]\d{{0,2}}|\d?d\d){_END}"
        yield _pattern(key, rf"{label}(?P<value>{shape}{odd})", weak=True)


_STRENGTH, _TOUGHNESS = any_of(LABELS[Stat.STRENGTH]), any_of(LABELS[Stat.TOUGHNESS])
_SIDE = r"(?:\d{1,3}|[?*])"
_PATTERNS = (
    _pattern(WORD, rf"{QUOTED}|\(\d{{1,3}}\)"),
    _pattern(COMMA, r"[,;|·•()\[\]/]|[.!:](?!\S)"),
    _pattern(POINTS, rf"\d{{1,4}} ?(?:pts?|points?|punti(?! ferita)){_END}"),
    _pattern(COUNT, rf"[x×✖]\ufe0f? ?(?P<value>\d{{1,4}}){_END}"),
    _pattern(COUNT, rf"(?P<value>\d{{1,4}})(?: ?[x×✖]\ufe0f?(?! ?\d{{1,4}}{_END}){_END}|×|(?-i:x(?=[A-Z])))"),
    _pattern(DISTANCE, _DISTANCE),
    _pattern(
        PAIR,
        rf"(?:{_STRENGTH}(?: ?/ ?{_TOUGHNESS})? ?:? ?)?"
        rf"(?P<value>{_SIDE} ?/ ?(?:{_TOUGHNESS} ?)?{_SIDE}){_END}",
    ),
    _pattern(Stat.SAVE, rf"(?:\d\+|[{_MINUS}])(?= ?/ ?\d\+\+)"),
    _pattern(Stat.AP, rf"(?P<value>[{_MINUS}+] ?\d{{1,2}}) ?{_AP}{_END}"),
    # D3 and D6 are dice, and any other is a datasheet's way to write damage.
    _pattern(DICE, rf"(?!d(?![36]\b)\d{{1,3}}(?![\d+])){_DICE}"),
    *(pattern for key in LABELS for pattern in _labelled(key)),
    _pattern(MELEE, rf"(?:tipo:? |type:? |range:? |gittata:? )?(?:mischia|melee|corpo a corpo|cac){_END}"),
    _pattern(RANGED, rf"(?:tipo:? |type:? )?(?:(?:a )?distanza(?! ravvicinata)|ranged){_END}"),
    _pattern(ROLL, _ROLL),
    _pattern(NUMBER, _NUMBER, weak=True),
    _pattern(SIGNED, rf"[{_MINUS}+]\d{{1,2}}{_END}"),
    _pattern(DASH, _NOTHING),
    _pattern(WORD, rf"[^\s{_MARKS}\d:]{{1,60}}:(?=\d)|[^\s{_MARKS}]+|{SIGN}"),
)

_UNITS = (Stat.WOUNDS, Stat.ATTACKS, Stat.DAMAGE, Stat.AP, COUNT)
_WITH_A_UNIT = re.compile(
    r"(?P<value>\d{0,2}d\d{1,3}(?:\+\d)?|\d{1,3}) ?(?:"
    + "|".join(f"(?P<{key}>{any_of(label for label in LABELS[key] if label[1:])})" for key in _UNITS)
    + rf")(?! devastanti| mortali){_END}",
    re.IGNORECASE,
)
_ITS_VALUE = {key: re.compile(rf" ?:? ?(?=(?:{_SHAPES[key]}))", re.IGNORECASE) for key in _UNITS}
_PREPOSITIONS = ("da", "di", "in", "of", "arma", "attacco")


def _with_a_unit(text: str, start: int, patience: int = len(_UNITS)) -> Token | None:
    """Such as `2 PF`, unless the label is that of the number after it, as in `2 PF 3`."""
    if not (found := _WITH_A_UNIT.match(text, start)) or not patience:
        return None
    key = str(found.lastgroup)
    if (gap := _ITS_VALUE[key].match(text, found.end())) and not _with_a_unit(text, gap.end(), patience - 1):
        return None
    return (
        Token(key, found["value"], start, found.end())
        if key != Stat.AP or found["value"].isdecimal()
        else None
    )


def _first_at(text: str, start: int) -> Token:
    for key, pattern, weak in _PATTERNS:
        if found := pattern.match(text, start):
            return Token(key, found.groupdict().get("value", found[0]), start, found.end(), weak)
    raise AssertionError(text[start:])


def _as_meant(token: Token, before: Token | None) -> Token:
    if token.key in (MELEE, RANGED) and before and before.text.lower() in _PREPOSITIONS:
        return token._replace(key=WORD)
    if token.key in (ROLL, Stat.SAVE) and token.text.endswith("++"):
        return token._replace(key=Stat.IGNORE_WOUNDS if token.text.endswith("+++") else Stat.INVULNERABLE)
    if token.key in (DISTANCE, Stat.MOVE, Stat.RANGE):
        return token._replace(text=re.sub(_INCHES, '"', token.text))
    if token.key == PAIR:
        return token._replace(text="/".join(re.findall(_SIDE, token.text)))
    if token.key == Stat.AP:
        return token._replace(text=re.sub(f"[{_MINUS}]", "-", token.text))
    return token


def scan(text: str) -> list[Token]:
    """The text has single spaces, as `tidy` leaves them."""
    tokens: list[Token] = []
    place = 0
    while place < len(text):
        if text[place] == " ":
            place += 1
            continue
        token = _with_a_unit(text, place) or _first_at(text, place)
        tokens.append(_as_meant(token, tokens[-1] if tokens else None))
        place = token.end
    return tokens
