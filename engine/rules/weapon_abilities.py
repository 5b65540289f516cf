"""Weapon abilities, and reading them from what people type in either language."""

import re

from engine.core.hooks import ATTACKED, FACTS, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.prompts import MODELS, Fact, Purpose, Strike, Throw
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.keywords import plain_words
from engine.procedures.harm import mortal_wounds

HALF_RANGE = "half_range"
STATIONARY = "stationary"

_SPELLINGS: dict[str, re.Pattern[str]] = {}
_AMOUNT = r" ?(?P<amount>[1-9])"


def _ability(id_: str, spelling: str) -> str:
    _SPELLINGS[id_] = re.compile(spelling, re.IGNORECASE)
    return rule(id_, "ATK-10", Family.ABILITY)


PISTOL = _ability("pistol", "pistola?")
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
BLAST = _ability("blast", "blast|esplosione")
ANTI = _ability("anti", r"anti (?P<arg>.+?) (?P<amount>[2-6])\+?")
HAZARDOUS = _ability("hazardous", "hazardous|rischios[ao]|pericolos[ao]")
NOTE = rule("note", "ATK-10", Family.ABILITY)


def read_ability(text: str) -> Attached:
    """The rule that a typed ability names.

    An ability that the engine does not know is kept, to be shown as it was typed.
    """
    words = plain_words(text)
    for id_, spelling in _SPELLINGS.items():
        if match := spelling.fullmatch(words):
            found = match.groupdict()
            return Attached(id_, found.get("arg", ""), int(found.get("amount", 0)))
    return Attached(NOTE, label=text.strip())


VALUE.always(PISTOL, Stat.SHOOTS_ENGAGED)
VALUE.always(TORRENT, Stat.AUTO_HIT)
VALUE.always(LETHAL_HITS, Stat.CRITICAL_WOUNDS_PLAINLY)
VALUE.always(DEVASTATING_WOUNDS, Stat.CRITICAL_ALLOWS_NO_SAVE)
VALUE.always(TWIN_LINKED, Stat.WOUND_REROLLS)
VALUE.always(IGNORES_COVER, Stat.IGNORES_COVER)
VALUE.on(SUSTAINED_HITS, Stat.EXTRA_HITS)(lambda _query, held: held.amount)
VALUE.on(HEAVY, Stat.HIT)(lambda query, _held: query.facts.get(STATIONARY, 0))
VALUE.on(BLAST, Stat.ATTACKS)(lambda query, _held: len(query.foe.living_models) // 5 if query.foe else 0)


def _ask_stationary(query: Query) -> list[Fact]:
    turn = query.battle.turn_of(query.unit)
    return [] if turn and (turn.moved or turn.evaded) else [Fact(STATIONARY)]


FACTS[HEAVY] = _ask_stationary
FACTS[RAPID_FIRE] = FACTS[MELTA] = lambda _query: [Fact(HALF_RANGE)]


@VALUE.on(RAPID_FIRE, Stat.ATTACKS)
@VALUE.on(MELTA, Stat.DAMAGE)
def _within_half_range(query: Query, held: Attached) -> int:
    return held.amount * query.facts.get(HALF_RANGE, 0)


@VALUE.on(LANCE, Stat.WOUND)
def _after_a_charge(query: Query, _held: Attached) -> int:
    turn = query.battle.turn_of(query.unit)
    return turn is not None and turn.charged


@VALUE.on(ANTI, Stat.CRITICAL_WOUND_RANGE)
def _against_keyword(query: Query, held: Attached) -> int:
    return 6 - held.amount if query.foe and query.foe.has_keyword(held.arg) else 0


class HazardTest(Test, frozen=True, tag="hazard_test"):
    follows = True

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, 2, HAZARDOUS)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if not passed:
            mortal_wounds(play, self.unit, 3, rule=HAZARDOUS)


@ATTACKED.on(HAZARDOUS)
def _afterwards(play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
    play.push(*[HazardTest(unit.key)] * strike.facts.get(MODELS, len(unit.living_models)))
