from collections.abc import Iterator

from engine.core.hooks import OFFERS, VALUE, Family, Offer, rule
from engine.core.play import Play
from engine.core.steps import interruptible
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.refusals import Code, Objection
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.cards import against_timing, put_in_play, targets

BLOODED = rule("blooded", "PRE-2", Family.PRESTIGE)
HARDENED = rule("hardened", "PRE-3", Family.PRESTIGE, (Stat.STRENGTH, Stat.TOUGHNESS))
HEROIC = rule("heroic", "PRE-4", Family.PRESTIGE)
LEGENDARY = rule("legendary", "PRE-5", Family.PRESTIGE)

VALUE.always(BLOODED, Stat.WOUNDS)
VALUE.when_chosen(HARDENED, Stat.STRENGTH, Stat.TOUGHNESS)
VALUE.always(HEROIC, Stat.MOVE)


class PersonalCard(Offer):
    """Playing a legendary character's card.

    Its holder has the card in `Attached.card`, with one use. `Use.choice` is the key of a second one.
    """

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if held.card and unit.in_play and not battle.ending and interruptible(battle):
            for target, weapon in targets(battle, held.card, seeing_all=False):
                yield Use(LEGENDARY, unit.key, target, weapon, choice=held.key)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        if not (held.uses and held.card):
            return Objection(Code.SPENT, LEGENDARY)
        return against_timing(battle, held.card)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        if held.card:
            play.count_uses(unit.key, LEGENDARY, 0, held.key)
            put_in_play(play, held.card, use.target, use.weapon, owner=unit.key)


OFFERS[LEGENDARY] = PersonalCard()
