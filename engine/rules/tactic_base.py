"""What the six tactics share: who may use one, and spending it."""

from collections.abc import Iterable

from engine.core.hooks import Offer
from engine.core.play import Play
from engine.core.shock import shock
from engine.core.values import barred
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity
from engine.data.unit import Unit


def against_tactics(battle: Battle, unit: Unit, held: Attached) -> Objection | None:
    if not held.uses:
        return Objection(Code.SPENT, held.rule)
    if shock(battle, unit):
        return Objection(Code.SHOCKED)
    return barred(battle, unit, Activity.TACTICS)


def spend(play: Play, use: Use) -> None:
    play.count_uses(use.unit, use.rule, 0)
    play.tell(Kind.USED, use.unit, use.target, rule=use.rule)


class Tactic(Offer):
    def uses(self, battle: Battle, unit: Unit) -> Iterable[Use]:
        raise NotImplementedError

    def carry_out(self, play: Play, use: Use) -> None:
        raise NotImplementedError

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        return self.uses(battle, unit) if unit.character and unit.in_play and not battle.ending else ()

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return against_tactics(battle, unit, held)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.close_rerolls()
        spend(play, use)
        self.carry_out(play, use)
