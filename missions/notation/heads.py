"""A sheet's first line: its name, how many models it has, its values and its keywords."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.data.stats import SHEET_STATS, Stat
from missions.importing.gaps import OPTIONAL
from missions.importing.units import COUNT, Loss, Model
from missions.importing.values import Values, whole_number
from missions.notation.lines import Unreadable
from missions.notation.parts import Parts
from missions.notation.tokens import DASH, DISTANCE, NUMBER, PAIR, ROLL, Token
from missions.notation.words import CONDITION, NO_SAVE, UNUSED, after
from rulebook.effects import STATS

_ROLLS = (Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL, Stat.SAVE)
# After Movement: Toughness, the save, Wounds, and two that the format has no use for.
_DATASHEET = [NUMBER, ROLL, NUMBER, ROLL, NUMBER]


class Head(NamedTuple):
    """The model's name still has any quotes."""

    model: Model
    phrases: list[str]
    losses: list[Loss]


def _unclear(parts: Parts, tokens: list[Token]) -> Unreadable:
    why = _('It is not clear which value “%(text)s” is. The order is 6" 3/4 🩸2 🗡️4+ 🎯3+ 🛡️4+.')
    return Unreadable(why % {"text": parts.written(*tokens)})


def _labelled(parts: Parts) -> dict[str, str]:
    stray = _("“%(text)s” is a weapon’s value. Each weapon has a line of its own, under this one.")
    used = parts._replace(values=[token for token in parts.values if token.key != UNUSED])
    texts = used.labelled({DISTANCE: Stat.MOVE}, (*SHEET_STATS, PAIR, COUNT), stray)
    if PAIR in texts:
        if twice := [token for token in parts.values if token.key in (Stat.STRENGTH, Stat.TOUGHNESS)]:
            raise _unclear(parts, twice)
        texts[Stat.STRENGTH], texts[Stat.TOUGHNESS] = texts[PAIR].split("/")
    return texts


def _takes_no_save(parts: Parts) -> bool:
    """Whether the words after the values begin with `none`, which is then no keyword."""
    if not parts.phrases or (rest := after(NO_SAVE, parts.phrases[0])) is None:
        return False
    parts.phrases[:1] = [rest] if rest else []
    return True


def _place_rolls(parts: Parts, loose: list[Token], texts: dict[str, str], *, has_gun: bool) -> None:
    places = [stat for stat in _ROLLS if stat not in texts]
    # A dash stands for a roll only where one is lacking, since people also put dashes between values.
    rolls = loose if len(loose) == len(places) else [token for token in loose if token.key != DASH]
    if Stat.SAVE in places and len(rolls) < len(places) and _takes_no_save(parts):
        texts[places.pop()] = "-"
    if without_a_gun := len(rolls) < len(places) and not has_gun:
        places = [stat for stat in places if stat != Stat.BALLISTIC_SKILL]
    if not rolls:
        return
    if len(rolls) != len(places) or any(token.key not in (ROLL, NUMBER, DASH) for token in rolls):
        raise _unclear(parts, rolls)
    texts |= {stat: token.text for stat, token in zip(places, rolls, strict=True)}
    if without_a_gun and Stat.SAVE in places:
        parts.guess(STATS[places[-1]], rolls[-1])


def _place_loose_values(parts: Parts, texts: dict[str, str], *, has_gun: bool) -> None:
    loose = parts.loose()
    if [token.key for token in loose] == _DATASHEET and texts.keys() <= {Stat.MOVE, COUNT, Stat.INVULNERABLE}:
        for stat, token in zip((Stat.TOUGHNESS, Stat.SAVE, Stat.WOUNDS), loose, strict=False):
            texts[stat] = parts.guess(STATS[stat], token)
        return
    pair = next((token.start for token in parts.values if token.key in (PAIR, Stat.TOUGHNESS)), 0)
    before = [token for token in loose if token.start < pair and token.key != DASH]
    loose = [token for token in loose if token.start >= pair]
    if Stat.MOVE not in texts and [token.key for token in before] == [NUMBER]:
        texts[Stat.MOVE] = before.pop().text
    if before:
        raise _unclear(parts, before)
    first = next((token for token in loose if token.key != DASH), None)
    if Stat.WOUNDS not in texts and first and first.key == NUMBER:
        texts[Stat.WOUNDS] = first.text
        loose = loose[loose.index(first) + 1 :]
    _place_rolls(parts, loose, texts, has_gun=has_gun)


def _refuse_a_condition(parts: Parts) -> None:
    """The words of `4++ against arrows` would be kept as a keyword, and the save would always hold."""
    for token in parts.values:
        if token.key in OPTIONAL and CONDITION.match(parts.line[token.end :].lstrip(" ,([")):
            why = _(
                "“%(text)s” has a condition. Write it on a line of its own, as in “Shield: 4++ against guns”."
            )
            raise Unreadable(why % {"text": parts.written(token)})


def read_head(parts: Parts, *, has_gun: bool) -> Head:
    _refuse_a_condition(parts)
    texts = _labelled(parts)
    _place_loose_values(parts, texts, has_gun=has_gun)
    losses = list(parts.guesses)
    if unused := [token for token in parts.values if token.key == UNUSED]:
        why = _("The format has no such value, so it is left out.")
        losses.append(Loss(parts.written(*unused), why, minor=True))
    model = Values({stat: texts[stat] for stat in SHEET_STATS if stat in texts}, "", losses).model(parts.name)
    model.count = whole_number(texts.get(COUNT, "1")) or 1
    if not whole_number(texts.get(COUNT, "1")):
        model.unread[COUNT] = texts[COUNT]
    # A sheet has these whatever its guns, for its bare hands.
    for stat in (Stat.STRENGTH, Stat.MELEE_SKILL):
        if model[stat] is None:
            model.unread.setdefault(stat.value, texts.get(stat, ""))
    return Head(model, parts.phrases, losses)
