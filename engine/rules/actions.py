from collections.abc import Iterator

from engine.core.dispatch import pass_phase
from engine.core.hooks import BARRED, ENGAGED, EXTRA_ACTION, OFFERS, Family, rule
from engine.core.play import Play
from engine.core.steps import Asking
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Phase
from engine.data.commands import Answer, Reply, Use
from engine.data.events import Kind
from engine.data.prompts import Question, Topic
from engine.data.refusals import Code, Objection
from engine.data.setup import MarkerKind
from engine.data.stats import Action, Activity
from engine.data.unit import Unit
from engine.procedures import progress
from engine.procedures.engagement import holder
from engine.rules.action_base import Acting, TakeAction

INTERACT = rule("interact", "ACT-1", Family.ACTION)
RELOAD = rule("reload", "ACT-4", Family.ACTION)
SHELTER = rule("shelter", "ACT-2", Family.ACTION)
CARRY = rule("carry", "ACT-6", Family.ACTION)
DROP = rule("drop", "ACT-6", Family.ACTION)
SHELTERED = rule("sheltered", "ACT-2", Family.CONDITION)
CARRYING = rule(progress.CARRYING, "ACT-6", Family.CONDITION)


def contested(battle: Battle, unit: Unit, key: str) -> Objection | None:
    marker = battle.marker(key)
    held_by = holder(battle, marker, unit.key) if marker else None
    return Objection(Code.CONTESTED) if held_by and held_by.side != unit.side else None


class Interacting(Acting):
    action = Action.INTERACT

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        for marker in battle.markers:
            taken_by = battle.units.get(marker.taken_by)
            if marker.kind == MarkerKind.CRATE:
                open_to_it = unit.character and not taken_by
            else:
                open_to_it = not (taken_by and taken_by.side == unit.side)
            if open_to_it:
                yield Use(INTERACT, unit.key, marker.key)
        yield Use(INTERACT, unit.key)

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        return contested(battle, unit, use.target)

    def carry_out(self, play: Play, use: Use) -> None:
        if marker := play.battle.marker(use.target):
            play.change_marker(marker, taken_by=use.unit)
            play.tell(Kind.TOOK, use.unit, marker.key, rule=marker.kind.value)
        else:
            play.tell(Kind.USED, use.unit, rule=INTERACT)


class FindAmmunition(Asking, frozen=True, tag="find_ammunition"):
    then: TakeAction

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.then.use.unit].in_play

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.AMMUNITION, self.then.use.unit, (self.then.use.unit,), inches=1)

    def answer(self, play: Play, reply: Reply) -> None:
        if reply == Answer(1):
            play.push(self.then)
        else:
            play.tell(Kind.CALLED_OFF, self.then.use.unit)


class Reloading(Acting):
    action = Action.RELOAD

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        return (Use(RELOAD, unit.key, weapon=weapon.key) for weapon in unit.weapons if weapon.shots)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.acted(unit.key)
        action = TakeAction(use, play.overruled)
        play.push(FindAmmunition(action) if unit.weapon(use.weapon).reloaded else action)

    def carry_out(self, play: Play, use: Use) -> None:
        play.change_weapon(use.unit, use.weapon, shots=0, reloaded=True)
        play.tell(Kind.RELOADED, use.unit, weapon=use.weapon)


class Sheltering(Acting):
    action = Action.SHELTER

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if not unit.has(SHELTERED):
            yield Use(SHELTER, unit.key)

    def objection(self, battle: Battle, unit: Unit, use: Use) -> Objection | None:
        return Objection(Code.ENGAGED) if battle.engaged_with(unit.key) else None

    def carry_out(self, play: Play, use: Use) -> None:
        play.attach(use.unit, Attached(SHELTERED, until=Until(Moment.TURN_START, use.unit)))
        pass_phase(play, Phase.END)
        play.tell(Kind.USED, use.unit, rule=SHELTER)


BARRED.always(SHELTERED, Activity.BE_SHOT, Activity.CONSOLIDATE)
EXTRA_ACTION.always(SHELTERED, Action.RELOAD, Action.HEAL, Action.INTERACT)


@ENGAGED.on(SHELTERED)
def _flushed_out(play: Play, unit: Unit, _held: Attached, _foe: str) -> None:
    play.detach(unit.key, SHELTERED)
    play.tell(Kind.EXPIRED, unit.key, rule=SHELTERED)


class PickingUp(Acting):
    action = Action.CARRY

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if not unit.has(CARRYING):
            yield Use(CARRY, unit.key)

    def carry_out(self, play: Play, use: Use) -> None:
        engaged = play.battle.engaged_with(use.unit)
        play.attach(
            use.unit, Attached(CARRYING, until=Until(Moment.TURN_START, use.unit) if engaged else None)
        )
        play.tell(Kind.USED, use.unit, rule=CARRY)


class PuttingDown(Acting):
    action = Action.DROP
    despite = CARRYING

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if unit.has(CARRYING):
            yield Use(DROP, unit.key)

    def carry_out(self, play: Play, use: Use) -> None:
        play.detach(use.unit, CARRYING)
        play.tell(Kind.USED, use.unit, rule=DROP)


BARRED.always(CARRYING, Activity.CHARGE, Activity.FIGHT, Activity.ACTION)


@ENGAGED.on(CARRYING)
def _about_to_drop(play: Play, unit: Unit, _held: Attached, _foe: str) -> None:
    play.detach(unit.key, CARRYING)
    play.attach(unit.key, Attached(CARRYING, until=Until(Moment.TURN_START, unit.key)))


OFFERS.update(
    {
        INTERACT: Interacting(),
        RELOAD: Reloading(),
        SHELTER: Sheltering(),
        CARRY: PickingUp(),
        DROP: PuttingDown(),
    }
)
