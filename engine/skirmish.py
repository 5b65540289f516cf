"""How a skirmish stands."""

from enum import StrEnum

from engine.data.base import Data
from engine.data.battle import Battle
from engine.procedures.scoring import VICTORY


class Verdict(StrEnum):
    WIN = "win"
    PARTIAL = "partial"
    DRAW = "draw"
    LOSS = "loss"


class Outcome(Data, frozen=True):
    """The PV of each side, and the verdict that they give if the battle is over."""

    verdict: Verdict
    squad: int
    enemy: int


def outcome(battle: Battle) -> Outcome:
    if victory := VICTORY.in_use(battle):
        squad, enemy = victory.points(battle)
        verdict = Verdict.WIN if squad > enemy else Verdict.DRAW if squad == enemy else Verdict.LOSS
        return Outcome(verdict, squad, enemy)
    squad = sum(goal.done for goal in battle.goals)
    enemy = sum(not goal.done if battle.ending else goal.failed for goal in battle.goals)
    if squad and squad == len(battle.goals):
        return Outcome(Verdict.WIN, squad, enemy)
    verdict = Verdict.PARTIAL if squad > enemy else Verdict.DRAW if squad == enemy else Verdict.LOSS
    return Outcome(verdict, squad, enemy)
