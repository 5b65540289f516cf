"""How a skirmish ended. It is read from what a spectator sees, so it holds no secret."""

import msgspec
from msgspec import Struct

import engine
from engine.data.base import Side
from engine.data.battle import Battle as State
from engine.data.battle import Ending
from engine.data.commands import SPECTATOR
from engine.skirmish import Verdict
from rulebook import log_lines
from rulebook.log_lines import VERDICTS
from skirmish.models import Skirmish


class CardResult(Struct, frozen=True):
    name: str
    text: str
    solved: bool


class Result(Struct, frozen=True):
    verdict: Verdict
    squad_points: int
    enemy_points: int
    ending: Ending
    rounds: int
    cards: tuple[CardResult, ...]
    survivors: tuple[str, ...]
    fallen: tuple[str, ...]
    enemies: int
    enemies_killed: int

    @property
    def title(self) -> str:
        return str(VERDICTS[self.verdict])

    @property
    def how(self) -> str:
        return log_lines.ending(self.ending, skirmish=True)


def result_from(state: State) -> Result:
    seen = engine.view(state, SPECTATOR)
    ending, score = seen.ending, seen.outcome
    assert ending
    assert score
    squad = [unit for unit in seen.units.values() if unit.who.side == Side.SQUAD]
    enemies = [unit for unit in seen.units.values() if unit.who.side == Side.ENEMY]
    return Result(
        verdict=score.verdict,
        squad_points=score.squad,
        enemy_points=score.enemy,
        ending=ending,
        rounds=seen.round,
        cards=tuple(CardResult(goal.name, goal.text, goal.done) for goal in seen.goals),
        survivors=tuple(unit.who.name for unit in squad if unit.alive),
        fallen=tuple(unit.who.name for unit in squad if not unit.alive),
        enemies=len(enemies),
        enemies_killed=sum(not unit.alive for unit in enemies),
    )


def result_of(skirmish: Skirmish) -> Result | None:
    return msgspec.json.decode(skirmish.result_data, type=Result) if skirmish.result_data else None
