"""Correcting the results once the battle is over, so that the points and the win follow."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.hooks import OFFERS, Family, rule
from engine.core.play import Play
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.refusals import Objection
from engine.data.unit import Unit
from engine.modules.open_missions.contest import Contest
from engine.procedures.offers import Ruling

CORRECT_FATE = rule("correct_fate", "SCORE-7", Family.MODULE, module="open_missions")


class CorrectingAFate(Ruling):
    """A unit that was counted as dead counts as alive, or the other way round."""

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        return [Use(CORRECT_FATE, unit.key)] if battle.ending else []

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        contest = play.battle.record(Contest())
        play.keep(replace(contest, mistaken=tuple(sorted({*contest.mistaken} ^ {unit.key}))))


OFFERS[CORRECT_FATE] = CorrectingAFate()
