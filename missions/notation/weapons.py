"""A weapon's line, and which weapons are the modes of one."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.data.stats import Stat
from missions.importing.ranges import only_guns_have
from missions.importing.units import COUNT, Loss, Weapon
from missions.importing.values import Values, brief, label, whole_number
from missions.notation import words
from missions.notation.lines import Unreadable
from missions.notation.parts import Parts, is_known_ability
from missions.notation.quoting import QUOTED, is_quoted, unquoted
from missions.notation.tokens import (
    DASH,
    DICE,
    DISTANCE,
    LOOSE,
    MELEE,
    NUMBER,
    RANGED,
    ROLL,
    SIGNED,
    Token,
    scan,
)
from rulebook.effects import STATS

_SKILLS = (Stat.HIT, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL)
_VALUES = (Stat.RANGE, Stat.ATTACKS, Stat.STRENGTH, Stat.AP, Stat.DAMAGE)
_DATASHEET = {
    Stat.ATTACKS: (NUMBER, DICE),
    Stat.HIT: (ROLL, DASH),
    Stat.STRENGTH: (NUMBER,),
    Stat.AP: (SIGNED, NUMBER),
    Stat.DAMAGE: (NUMBER, DICE),
}
# Below this, a number with no mark could as well be the attacks, or part of the name.
_PLAINLY_A_RANGE = 6
_WORDS_TO_AN_ABILITY = 5
_ODD_RANGE = re.compile(
    rf"\b{words.any_of(words.LABELS[Stat.RANGE])}(?: ?: ?| )(?P<labelled>[^\s,;]+)|{words.ODD_RANGE.pattern}",
    re.IGNORECASE,
)
_MODE = re.compile(r"(.+?) [-–—] .+")


class TypedWeapon(NamedTuple):
    """`family` is the part of its name before a dash, which the modes of one weapon share."""

    weapon: Weapon
    losses: list[Loss]
    family: str


def _place_loose_values(parts: Parts, texts: dict[str, str]) -> None:
    loose = parts.loose()
    if not texts.keys() & _DATASHEET and len(loose) == len(_DATASHEET):
        columns = dict(zip(_DATASHEET, loose, strict=True))
        if all(token.key in _DATASHEET[stat] for stat, token in columns.items()):
            texts |= {stat: token.text for stat, token in columns.items()}
            return
    if Stat.RANGE not in texts and _is_a_span(loose, parts):
        texts[Stat.RANGE], loose = parts.written(*loose), []
    if not texts.keys() & _SKILLS and (rolls := [token for token in loose if token.key == ROLL]):
        texts[Stat.HIT] = rolls[0].text
        loose.remove(rolls[0])
    loose = [token for token in loose if token.key != DASH]
    if Stat.AP not in texts and (signed := [token for token in loose if token.key == SIGNED]):
        texts[Stat.AP] = parts.guess(STATS[Stat.AP], signed[0])
        loose.remove(signed[0])
    if loose and _is_a_range(loose[0], parts, texts):
        texts[Stat.RANGE] = loose.pop(0).text
    if Stat.DAMAGE not in texts and loose and loose[-1].key in (NUMBER, DICE):
        texts[Stat.DAMAGE] = _damage(loose.pop(), parts)
    if Stat.ATTACKS not in texts and len(loose) == 1 and _is_the_attacks(loose[0], parts):
        texts[Stat.ATTACKS] = parts.guess(STATS[Stat.ATTACKS], loose.pop())
    if loose:
        why = _(
            "It is not clear which value “%(text)s” is. Put its letter or symbol before it, as in A2 F4 💥1."
        )
        raise Unreadable(why % {"text": parts.written(*loose)})


def _is_a_span(loose: list[Token], parts: Parts) -> bool:
    """As in `6 - 36`, on a line whose damage has its label."""
    has_damage = any(token.key == Stat.DAMAGE for token in parts.values)
    if not has_damage or [token.key for token in loose] != [NUMBER, DASH, NUMBER]:
        return False
    low, _dash, high = (token.text for token in loose)
    return low.isdecimal() and high.isdecimal() and int(low) < int(high)


def _is_first(token: Token, parts: Parts) -> bool:
    return token == next(other for other in parts.values if other.key != COUNT)


def _is_a_range(token: Token, parts: Parts, texts: dict[str, str]) -> bool:
    if texts.keys() & {Stat.RANGE, MELEE} or not token.text.isdecimal():
        return False
    leads = _is_first(token, parts) and token != parts.values[-1]
    return (leads or RANGED in texts) and int(token.text) >= _PLAINLY_A_RANGE


def _is_the_attacks(token: Token, parts: Parts) -> bool:
    return token.key == DICE or (token.key == NUMBER and not _is_first(token, parts))


def _damage(token: Token, parts: Parts) -> str:
    if token.text.upper() == "D3":
        parts.guesses.append(
            Loss(str(STATS[Stat.DAMAGE]), _("“D3” is read as a die. For a fixed 3, write “damage 3”."))
        )
    return parts.guess(STATS[Stat.DAMAGE], token) if len(parts.values) == 1 else token.text


def _odd_range(parts: Parts) -> re.Match[str] | None:
    """It is looked for in what no other value, and no quotes, have claimed."""
    line = parts.line
    for token in parts.values:
        if token.key not in LOOSE:
            line = f"{line[: token.start]}{',' * (token.end - token.start)}{line[token.end :]}"
    return _ODD_RANGE.search(re.sub(QUOTED, ",", line))


def _is_ranged(texts: dict[str, str], losses: list[Loss]) -> bool:
    if texts.get(Stat.RANGE, "").rstrip('" ') == "0":
        return False
    if MELEE in texts and Stat.RANGE in texts:
        losses.append(Loss(str(STATS[Stat.RANGE]), _("A melee weapon has none, so it is left out.")))
    return MELEE not in texts and bool(texts.keys() & {Stat.RANGE, RANGED, Stat.BALLISTIC_SKILL})


def _skill(texts: dict[str, str], *, ranged: bool) -> str:
    given = {stat: text for stat in _SKILLS if (text := texts.get(stat))}
    if len(given) > 1 or (Stat.MELEE_SKILL if ranged else Stat.BALLISTIC_SKILL) in given:
        raise Unreadable(_("A weapon has one skill: 🎯 if it has a range, and 🗡️ if it has none."))
    return next(iter(given.values()), "")


def _abilities(phrase: str) -> list[str]:
    """Known abilities need no commas between them."""
    rest, found = phrase.split(), list[str]()
    while rest and not is_known_ability(" ".join(rest)):
        known = (n for n in range(_WORDS_TO_AN_ABILITY, 0, -1) if is_known_ability(" ".join(rest[:n])))
        if not (length := next(known, 0)):
            return [phrase]
        found, rest = [*found, " ".join(rest[:length])], rest[length:]
    return [*found, " ".join(rest)]


def _add_phrase(weapon: Weapon, phrase: str, losses: list[Loss]) -> None:
    if mode_of := words.after(words.MODE, phrase):
        weapon.mode_of = unquoted(mode_of)
    elif is_quoted(phrase):
        weapon.abilities += filter(None, map(str.strip, unquoted(phrase).split(",")))
    else:
        weapon.abilities += _abilities(phrase)
        if any(token.key in _VALUES for token in scan(phrase)):
            why = _("“%(text)s” is only a note, and changes no value.") % {"text": brief(phrase)}
            losses.append(Loss(_("Abilities"), why))


def read_weapon(parts: Parts) -> TypedWeapon:
    stray = _("“%(text)s” is not a weapon’s value. It goes on the sheet’s first line.")
    texts = parts.labelled({DISTANCE: Stat.RANGE}, (*_VALUES, *_SKILLS, COUNT, MELEE, RANGED), stray)
    _place_loose_values(parts, texts)
    if not (name := unquoted(parts.name)):
        raise Unreadable(_("A weapon’s line begins with its name."))
    own = list(parts.guesses)
    if not texts.keys() & {Stat.RANGE, MELEE}:
        if odd := _odd_range(parts):
            texts[Stat.RANGE], name = (
                odd["labelled"] or odd[0],
                name.removesuffix(odd[0]).strip(" ,:") or name,
            )
        elif Stat.MELEE_SKILL not in texts and only_guns_have(chain(*map(_abilities, parts.phrases))):
            texts[RANGED] = ""
    ranged = _is_ranged(texts, own)
    # A label with nothing after it is a value still to be typed, and not one that is left out.
    cells = {stat: texts[stat] or "?" for stat in _VALUES if stat in texts}
    losses: list[Loss] = []
    weapon = Values(cells | {Stat.HIT: _skill(texts, ranged=ranged)}, name, losses).weapon(
        name, ranged=ranged
    )
    for stat in (Stat.STRENGTH, Stat.ATTACKS):
        # `F+2` is a bonus to some other number, and a sheet holds the total.
        if cells.get(stat, "").startswith("+"):
            setattr(weapon, stat, None)
            weapon.unread[stat] = cells[stat]
    if COUNT in texts and not (total := whole_number(texts[COUNT])):
        weapon.unread[COUNT] = texts[COUNT]
    elif COUNT in texts:
        weapon.total = total
    for phrase in parts.phrases:
        _add_phrase(weapon, phrase, own)
    weapon.abilities = list(dict.fromkeys(weapon.abilities))
    losses += (Loss(label(name, loss.field), loss.why) for loss in own)
    family = None if is_quoted(parts.name) else _MODE.fullmatch(name)
    return TypedWeapon(weapon, losses, family[1] if family else "")


def with_modes(typed: list[TypedWeapon]) -> list[Weapon]:
    """`Mortar - near` and `Mortar - far` are the modes of one weapon. One count serves for them all."""
    families = Counter(each.family for each in typed if each.family)
    weapons = [each.weapon for each in typed]
    for weapon, _losses, family in typed:
        weapon.mode_of = weapon.mode_of or (family if families[family] > 1 else "")
    totals = {weapon.mode_of: weapon.total for weapon in weapons if weapon.mode_of and weapon.total}
    for weapon in weapons:
        weapon.total = weapon.total or totals.get(weapon.mode_of)
    return weapons
