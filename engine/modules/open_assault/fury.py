from engine.core.hooks import VALUE, Family, Query, rule
from engine.core.play import Play
from engine.data.attached import Attached, Moment, Until
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.open_assault.traits import FURIOUS, OPEN_ASSAULT
from engine.procedures.charge import CHARGED, Charging

FURIOUS_CHARGE = rule(FURIOUS.name, "ASSAULT-8", Family.MODULE, module=OPEN_ASSAULT)
MOMENTUM = rule("momentum", "ASSAULT-8", Family.CONDITION, module=OPEN_ASSAULT)


@VALUE.on(FURIOUS_CHARGE, Stat.STRENGTH)
def _on_the_charge(query: Query, _held: Attached) -> int:
    turn = query.battle.turn_of(query.unit)
    fights = query.weapon is not None and not query.shooting
    return fights and turn is not None and turn.charged and FURIOUS.read(query.unit.traits)


@CHARGED.on(FURIOUS_CHARGE)
def _gain_momentum(play: Play, unit: Unit, _held: Attached, charge: Charging) -> None:
    if FURIOUS.read(unit.traits) and not (charge.disordered or charge.rubble):
        play.detach(unit.key, MOMENTUM)
        play.attach(unit.key, Attached(MOMENTUM, until=Until(Moment.ROUND_END, round=play.battle.round + 1)))


@VALUE.on(MOMENTUM, Stat.INITIATIVE)
def _in_the_next_round(query: Query, held: Attached) -> int:
    return held.until is not None and held.until.round == query.battle.round
