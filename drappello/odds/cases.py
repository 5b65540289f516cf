"""Reading a list of attacks. The limits are those of a sheet."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from engine.core.hooks import Family, of_family
from engine.data.abilities import OWN_CLASS
from engine.data.dice import BadDice, Dice
from engine.data.stats import BOUNDS, Stat
from engine.keywords import plain_words
from engine.procedures.arrivals import within
from engine.rules.weapon_abilities import NOTE, read_ability

MOST_CASES = 10_000
SITUATIONS = (
    "elevated",
    "stationary",
    "half_range",
    "charged",
    "injured",
    "half_hidden",
    "smoke",
    "go_to_ground",
)
_NEEDS_A_NUMBER = re.compile(r"(rapid fire|melta|sustained hits|anti)\b", re.IGNORECASE)


class BadCase(ValueError):
    pass


def _check_number(field: str, value: int | None, stat: Stat) -> None:
    if not within(stat, value):
        low, high = BOUNDS[stat]
        words = _("%(field)s must be from %(low)d to %(high)d, not %(value)s")
        raise BadCase(words % {"field": field, "low": low, "high": high, "value": value})


def _check_dice(field: str, text: str | int, stat: Stat) -> None:
    try:
        sound = within(stat, Dice.parse(str(text)))
    except BadDice:
        sound = False
    if not sound:
        low, high = BOUNDS[stat]
        words = _(
            "%(field)s must be a number or dice such as D6+1, from %(low)d to %(high)d, not “%(value)s”"
        )
        raise BadCase(words % {"field": field, "low": low, "high": high, "value": text})


def _check_names(field: str, names: Sequence[str], known: Sequence[str]) -> None:
    allowed = set(known)
    for name, times in Counter(names).items():
        if name not in allowed:
            words = _("%(field)s has “%(name)s”, which is not one of: %(known)s")
            raise BadCase(words % {"field": field, "name": name, "known": ", ".join(known)})
        if times > 1:
            raise BadCase(_("%(field)s has “%(name)s” twice") % {"field": field, "name": name})


class _Input(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class _Fighter(_Input, kw_only=True):
    class_: str | None = msgspec.field(default=None, name="class")
    scars: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        classes = [known for known in of_family(Family.CLASS) if known != OWN_CLASS]
        _check_names("class", [self.class_] if self.class_ else [], classes)
        _check_names("scars", self.scars, of_family(Family.SCAR))


class Attacker(_Fighter):
    strength: int
    skill: int

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_number("strength", self.strength, Stat.STRENGTH)
        _check_number("skill", self.skill, Stat.BALLISTIC_SKILL)


class Target(_Fighter):
    toughness: int
    save: int
    wounds: int
    invulnerable: int | None = None
    keywords: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for stat in (Stat.TOUGHNESS, Stat.SAVE, Stat.WOUNDS, Stat.INVULNERABLE):
            _check_number(stat, getattr(self, stat), stat)


class Arm(_Input):
    type: str
    damage: str | int
    attacks: str | int = 1
    ap: int = 0
    mods: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.attacks = str(self.attacks).strip() or 1
        _check_names("type", [self.type], ["ranged", "melee"])
        _check_dice("attacks", self.attacks, Stat.ATTACKS)
        _check_dice("damage", self.damage, Stat.DAMAGE)
        _check_number("ap", self.ap, Stat.AP)
        _check_names("mods", self.mods, of_family(Family.MODIFICATION))
        for name in self.unknown_abilities:
            if _NEEDS_A_NUMBER.match(plain_words(name)):
                words = _(
                    "the ability “%(name)s” must end in a number from 1 to 9, in dice or, for anti, 2+ to 6+"
                )
                raise BadCase(words % {"name": name})
        known = [held for held in map(read_ability, self.abilities) if held.rule != NOTE]
        names = [f"{held.rule} {held.arg}".strip() for held in known]
        _check_names("abilities", names, names)

    @property
    def unknown_abilities(self) -> list[str]:
        return [name for name in self.abilities if read_ability(name).rule == NOTE]


class Case(_Input):
    attacker: Attacker
    weapon: Arm
    target: Target
    situation: tuple[str, ...] = ()
    name: Any = None
    expected: Any = None

    def __post_init__(self) -> None:
        _check_names("situation", self.situation, SITUATIONS)


def _case(number: int, record: Any) -> Case:
    try:
        return msgspec.convert(record, Case, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadCase(_("attack %(number)d: %(problem)s") % {"number": number, "problem": error}) from error


def read_cases(data: bytes) -> list[Case]:
    try:
        records = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadCase(_("this is not JSON in UTF-8: %(problem)s") % {"problem": error}) from error
    if not isinstance(records, list) or len(records) > MOST_CASES:
        raise BadCase(_("expected a list, in [ ], of %(most)d attacks at most") % {"most": MOST_CASES})
    return [_case(number, record) for number, record in enumerate(records, 1)]
