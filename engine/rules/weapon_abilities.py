"""Weapon abilities, and reading them from what people type in either language."""

import re
from collections.abc import Callable

from engine.core.hooks import AIMING, ATTACKED, BARRED, FACTS, SIDEARMS, VALUE, Family, Modifies, Query, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.dice import Dice
from engine.data.numbers import FAILURES
from engine.data.prompts import HALF_RANGE, MODELS, Fact, Purpose, Strike, Throw
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.keywords import plain_words, satisfies
from engine.procedures.engagement import reveal
from engine.procedures.harm import mortal_wounds
from engine.procedures.numbers import query_of

STATIONARY = "stationary"

_SPELLINGS: dict[str, re.Pattern[str]] = {}
_AMOUNT = r"(?: ?(?P<amount>[1-9]|[1-4]?d[36](?: ?\+ ?[1-9])?))"


def _ability(id_: str, spelling: str, ref: str = "ATK-10") -> str:
    _SPELLINGS[id_] = re.compile(spelling, re.IGNORECASE)
    return rule(id_, ref, Family.ABILITY)


PISTOL = _ability("pistol", "pistola?|close quarters|distanza ravvicinata")
HEAVY = _ability("heavy", "heavy|pesante")
RAPID_FIRE = _ability("rapid_fire", "(?:rapid fire|cadenza rapida|fuoco rapido)" + _AMOUNT)
MELTA = _ability("melta", "(?:melta|termica|fusione)" + _AMOUNT)
TORRENT = _ability("torrent", "torrente?")
LETHAL_HITS = _ability("lethal_hits", "lethal hits|colpi letali")
SUSTAINED_HITS = _ability("sustained_hits", "(?:sustained hits|colpi sostenuti)" + _AMOUNT)
DEVASTATING_WOUNDS = _ability("devastating_wounds", "devastating wounds|ferite devastanti")
TWIN_LINKED = _ability("twin_linked", "twin linked|binat[ao]")
LANCE = _ability("lance", "lance|lancia")
IGNORES_COVER = _ability("ignores_cover", "ignores cover|ignora (?:la )?copertura")
BLAST = _ability("blast", f"(?:blast|esplosione){_AMOUNT}?")
CLEAVE = _ability("cleave", f"(?:cleave|fendente){_AMOUNT}?", "ABIL-11")
ANTI = _ability("anti", r"anti (?P<arg>.+?) (?P<amount>[2-6])\+?")
HAZARDOUS = _ability("hazardous", "hazardous|rischios[ao]|pericolos[ao]")
HUNTER = _ability("hunter", "hunter|cacciatore|cacciatrice|solo contro", "ABIL-11")
NOTE = rule("note", "ATK-10", Family.ABILITY)

# What these do shows before the attack has hit, and so before its target is revealed.
_SEEN_AT_ONCE = (PISTOL, HEAVY, RAPID_FIRE, TORRENT, BLAST, CLEAVE, HUNTER)
SIDEARMS.add(PISTOL)


def read_ability(text: str) -> Attached:
    """The rule that a typed ability names.

    An ability that the engine does not know is kept, to be shown as it was typed.
    """
    name, colon, condition = map(str.strip, text.strip().strip("[]").partition(":"))
    for id_, spelling in _SPELLINGS.items():
        if (match := spelling.fullmatch(plain_words(name))) and (condition or not (colon or id_ == HUNTER)):
            found = match.groupdict()
            x = Dice.parse(found.get("amount") or "0")
            dice = Dice(x.count, x.sides) if x.count else None
            return Attached(id_, found.get("arg", ""), x.bonus, dice=dice, against=condition)
    return Attached(NOTE, label=text.strip())


def x_of(held: Attached) -> Dice:
    return held.dice.plus(held.amount) if held.dice else Dice(bonus=held.amount)


def _suits(query: Query, condition: str) -> bool:
    return not condition or (query.foe is not None and satisfies(query.foe.keywords, condition))


def _counts(query: Query, held: Attached) -> bool:
    """Of several abilities of one kind that suit the target, only the better one counts."""
    alike = [one for one in query.rules if one.rule == held.rule]
    if len(alike) == 1:
        return _suits(query, held.against)
    suited = (one for one in alike if _suits(query, one.against))
    return held is max(suited, key=lambda one: x_of(one).lowest + x_of(one).highest, default=None)


def _gives(id_: str, stat: Stat, amount: Modifies = lambda _query, _held: 1) -> None:
    VALUE.on(id_, stat)(lambda query, held: _counts(query, held) and amount(query, held))


def _times(how_many: Callable[[Query], int]) -> Modifies:
    """X, so many times. An ability that has no X counts as 1."""

    def amount(query: Query, held: Attached) -> int | Dice:
        times = how_many(query)
        if held.dice and times:
            return Dice(held.dice.count * times, held.dice.sides, held.amount * times)
        return (held.amount or 1) * times

    return amount


def _fives(query: Query) -> int:
    return (query.crowd or len(query.foe.living_models)) // 5 if query.foe else 0


def _after_a_charge(query: Query, _held: Attached) -> int:
    turn = query.battle.turn_of(query.unit)
    return turn is not None and turn.charged


_gives(PISTOL, Stat.SHOOTS_ENGAGED)
_gives(TORRENT, Stat.AUTO_HIT)
_gives(LETHAL_HITS, Stat.CRITICAL_WOUNDS_PLAINLY)
_gives(DEVASTATING_WOUNDS, Stat.CRITICAL_ALLOWS_NO_SAVE)
_gives(TWIN_LINKED, Stat.WOUND_REROLLS, lambda _query, _held: FAILURES)
_gives(IGNORES_COVER, Stat.IGNORES_COVER)
_gives(SUSTAINED_HITS, Stat.EXTRA_HITS, _times(lambda _query: 1))
_gives(HEAVY, Stat.HIT, lambda query, _held: query.facts.get(STATIONARY, 0))
_gives(BLAST, Stat.ATTACKS, _times(_fives))
_gives(CLEAVE, Stat.ATTACKS, _times(lambda query: 0 if query.shooting else _fives(query)))
_gives(RAPID_FIRE, Stat.ATTACKS, _times(lambda query: query.facts.get(HALF_RANGE, 0)))
_gives(MELTA, Stat.DAMAGE, _times(lambda query: query.facts.get(HALF_RANGE, 0)))
_gives(LANCE, Stat.WOUND, _after_a_charge)


def _ask_stationary(query: Query) -> list[Fact]:
    turn = query.battle.turn_of(query.unit)
    return [] if turn and (turn.moved or turn.evaded) else [Fact(STATIONARY)]


FACTS[HEAVY] = _ask_stationary
FACTS[RAPID_FIRE] = FACTS[MELTA] = lambda _query: [Fact(HALF_RANGE)]


@VALUE.on(ANTI, Stat.CRITICAL_WOUND_RANGE)
def _against_keyword(query: Query, held: Attached) -> int:
    return 6 - held.amount if _suits(query, held.arg) and _suits(query, held.against) else 0


@BARRED.on(HUNTER, Activity.SHOOT, Activity.FIGHT)
def _not_its_prey(query: Query, _held: Attached) -> int:
    """A hidden enemy may be aimed at, since a refusal would tell its keywords."""
    if query.foe and query.battle.is_hidden(query.foe.key):
        return False
    return not any(one.rule == HUNTER and _suits(query, one.against) for one in query.rules)


def _sized_up(play: Play, _unit: Unit, held: Attached, strike: Strike) -> None:
    """The attack cannot start without knowing what its target is."""
    if held.against:
        reveal(play, strike.target)


for _id in _SEEN_AT_ONCE:
    AIMING.on(_id)(_sized_up)


class HazardTest(Test, frozen=True, tag="hazard_test"):
    follows = True

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, 2, HAZARDOUS)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if not passed:
            mortal_wounds(play, self.unit, 3, rule=HAZARDOUS)


@ATTACKED.on(HAZARDOUS)
def _afterwards(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    if _counts(query := query_of(play.battle, strike), held):
        play.push(*[HazardTest(unit.key)] * query.facts.get(MODELS, 1))
