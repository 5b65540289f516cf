"""The master's hand, renewed each round up to the best command value."""

from engine.core.play import Play
from engine.core.steps import Asking, Step
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Answer, Reply
from engine.data.events import Open, event
from engine.data.prompts import Question, Topic
from engine.modules.battlegroups.command import best_command
from engine.procedures.cards import Draw, room_in_hand

DISCARDS = "battlegroups.discards"
_DISCARDED = event("battlegroups.discarded", Open())


def hand_size(battle: Battle) -> int:
    """The size of the master's hand. It is 0 if the house rules give the master no cards."""
    return best_command(battle, Side.ENEMY) if battle.house_rules.master_cards else 0


class Discarding(Asking, frozen=True, tag="group_discarding"):
    """The answer is the place in the hand of a card to discard, counting from 1, or 0 to keep the rest."""

    calm = True

    def waits(self, battle: Battle) -> bool:
        return bool(battle.cards.hand and hand_size(battle))

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.RULE, "", (), high=len(battle.cards.hand), likely=0, rule=DISCARDS)

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Answer) and reply.value:
            cards = play.battle.cards
            gone = cards.hand[reply.value - 1]
            play.change_cards(
                hand=tuple(i for i in cards.hand if i != gone), discards=(*cards.discards, gone)
            )
            play.tell(_DISCARDED)
            play.push(self)


class Refill(Step, frozen=True, tag="group_refill"):
    def run(self, play: Play) -> None:
        play.change_cards(drawn_in_round=play.battle.round)
        play.push(*[Draw()] * room_in_hand(play.battle))
