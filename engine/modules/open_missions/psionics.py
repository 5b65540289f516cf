"""Psionic cards are never drawn: the master buys them out of the deck."""

from collections.abc import Iterator

from engine.core.hooks import OFFERS, Family, Offer, rule
from engine.core.modules import Bearer, Trait
from engine.core.play import Play
from engine.core.steps import Record, interruptible
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.cards import Card, CardKind
from engine.data.commands import Use
from engine.data.events import Open, event
from engine.data.refusals import Code, Objection
from engine.data.unit import Unit

BUDGET = Trait("psionic_budget", Bearer.MISSION, range(13), 3)
BUY_CARD = rule("buy_psionic", "SCORE-6", Family.MODULE, module="open_missions")
_BOUGHT = event("open_missions.bought", Open())


class Purchases(Record, frozen=True, tag="score_purchases"):
    spent: int = 0


def is_psionic(card: Card) -> bool:
    return card.kind == CardKind.PSIONIC


def price(card: Card) -> int:
    return max(1, len(card.effects))


def budget_left(battle: Battle) -> int:
    return max(0, BUDGET.read(battle.traits) - battle.record(Purchases()).spent)


def on_sale(battle: Battle) -> list[int]:
    """The cards that the master can buy, played ones included. A skirmish has none."""
    cards = battle.cards
    piles = () if battle.skirmish else sorted(cards.deck + cards.discards)
    return [index for index in piles if is_psionic(cards.all[index])]


class Buying(Offer):
    """Buying a psionic card. The enemy's first unit stands for the master, so that no player can send it."""

    for_anybody = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if unit.side == Side.ENEMY and unit.number == 1 and not battle.ending and interruptible(battle):
            yield from (Use(BUY_CARD, unit.key, choice=str(index)) for index in on_sale(battle))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        too_dear = price(battle.cards.all[int(use.choice)]) > budget_left(battle)
        return Objection(Code.BARRED, BUDGET.name) if too_dear else None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        battle, cards, bought = play.battle, play.battle.cards, int(use.choice)
        deck, discards = (tuple(i for i in pile if i != bought) for pile in (cards.deck, cards.discards))
        play.close_rerolls()
        play.change_cards(deck=deck, discards=discards, hand=(*cards.hand, bought))
        play.keep(Purchases(battle.record(Purchases()).spent + price(cards.all[bought])))
        play.tell(_BOUGHT)


OFFERS[BUY_CARD] = Buying()
