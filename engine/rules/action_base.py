"""What all actions share: one in a turn, before moving, unless a rule grants another."""

from collections.abc import Iterable

from engine.core.dispatch import pass_phase
from engine.core.hooks import OFFERS, Offer, Query
from engine.core.play import Play
from engine.core.rolling import nerve_tests
from engine.core.steps import Step
from engine.core.values import barred, extra_actions
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.numbers import Modifier
from engine.data.refusals import Code, Objection
from engine.data.stats import Action, Activity
from engine.data.unit import Unit


class Acting(Offer):
    action: Action
    # A rule that bars other actions, but not this one.
    despite = ""

    def uses(self, battle: Battle, unit: Unit) -> Iterable[Use]:
        raise NotImplementedError

    def carry_out(self, play: Play, use: Use) -> None:
        raise NotImplementedError

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        return None

    def extra(self, battle: Battle, unit: Unit) -> Modifier | None:
        spent = battle.turn.spent if battle.turn else ()
        return next((m for m in extra_actions(Query(battle, unit), self.action) if m.rule not in spent), None)

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        return self.uses(battle, unit) if battle.turn_of(unit) and not battle.stack else ()

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        if battle.turn and battle.turn.phase > Phase.ACTION and not self.extra(battle, unit):
            return Objection(Code.NO_ACTION_LEFT)
        return barred(battle, unit, Activity.ACTION, but=self.despite) or self.objection(battle, unit, use)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        play.push(TakeAction(use, play.overruled))


class TakeAction(Step, frozen=True, tag="take_action"):
    use: Use
    overruled: bool = False

    def run(self, play: Play) -> None:
        battle, unit, offer = play.battle, play.unit(self.use.unit), OFFERS[self.use.rule]
        assert isinstance(offer, Acting)
        turn = battle.turn_of(unit)
        if not (turn and unit.in_play and self.use in offer.uses(battle, unit)):
            return
        if turn.phase == Phase.ACTION or self.overruled:
            pass_phase(play, Phase.MOVE)
        elif (extra := offer.extra(battle, unit)) is None:
            play.tell(Kind.CALLED_OFF, unit.key)
            return
        elif tests := nerve_tests([extra]):
            play.push(*tests, self)
            return
        else:
            play.spend_this_turn(extra.rule)
        offer.carry_out(play, self.use)
