from collections.abc import Iterator

from engine.core.hooks import EXTRA_ACTION, OFFERS, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.shock import full_wounds
from engine.data.attached import Attached
from engine.data.battle import Battle, Phase
from engine.data.commands import Use
from engine.data.stats import Action, Stat
from engine.data.unit import Unit
from engine.procedures.harm import heal
from engine.rules.action_base import Acting

TANK = rule("tank", "CLASS-1", Family.CLASS)
SNIPER = rule("sniper", "CLASS-2", Family.CLASS)
BERSERKER = rule("berserker", "CLASS-3", Family.CLASS)
COMMANDO = rule("commando", "CLASS-4", Family.CLASS)
MEDIC = rule("medic", "CLASS-5", Family.CLASS)
SCOUT = rule("scout", "CLASS-6", Family.CLASS)
HEAL = rule("heal", "ACT-5", Family.ACTION)

VALUE.always(TANK, Stat.IGNORES_AP)
VALUE.always(BERSERKER, Stat.CONSOLIDATION)
VALUE.always(COMMANDO, Stat.AMMUNITION_USED, amount=-1)
VALUE.always(MEDIC, Stat.SHOCKPROOF)
VALUE.always(SCOUT, Stat.EVADES_FREELY)


@VALUE.on(SNIPER, Stat.SPARE_HIT_DICE)
def _when_shooting(query: Query, _held: Attached) -> int:
    return query.shooting


@VALUE.on(BERSERKER, Stat.CHARGE_DICE)
def _summed(query: Query, _held: Attached) -> int:
    return query.battle.house_rules.berserk_charge == "sum"


@VALUE.on(BERSERKER, Stat.SPARE_CHARGE_DICE)
def _best_kept(query: Query, _held: Attached) -> int:
    return query.battle.house_rules.berserk_charge == "best"


@EXTRA_ACTION.on(MEDIC, Action.HEAL)
@EXTRA_ACTION.on(SCOUT, Action.INTERACT, Action.CARRY, Action.DROP)
def _during_movement(query: Query, _held: Attached) -> int:
    """After evading, a unit may only move and shoot (ENG-3)."""
    turn = query.battle.turn
    return turn is not None and turn.phase <= Phase.MOVE and not turn.evaded


class Healing(Acting):
    action = Action.HEAL

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if unit.class_ == MEDIC:
            patients = (unit, *battle.friends(unit))
            yield from (Use(HEAL, unit.key, patient.key) for patient in patients if patient.front.lost)

    def carry_out(self, play: Play, use: Use) -> None:
        patient = play.unit(use.target)
        full = full_wounds(Query(play.battle, patient), patient.front).value
        heal(play, patient.key, full // 2, by=use.unit)


OFFERS[HEAL] = Healing()
