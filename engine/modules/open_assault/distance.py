"""How far a charge goes, and when it is disordered."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.hooks import VALUE, Family, Query, rule
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.numbers import Modifier, number
from engine.data.prompts import ALSO_CHARGED, Fact
from engine.data.stats import Stat
from engine.modules.off_table import arrival
from engine.modules.open_assault.pressing_on import is_pressing_on
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.procedures.charge_range import (
    CHARGE_DISTANCE,
    CHARGE_FACTS,
    TERRAIN_FACTS,
    ChargeNumbers,
    barred_from,
)

DISORDERED = rule("disordered", "ASSAULT-2", Family.MODULE, module=OPEN_ASSAULT)
DIFFICULT_GROUND = rule("difficult_ground", "ASSAULT-1", Family.OTHER, module=OPEN_ASSAULT)
FROM_RESERVE = "charge_from_reserve"
IN_THE_OPEN = 6


def _facts(query: Query) -> Iterator[Fact]:
    battle, unit = query.battle, query.unit
    if is_pressing_on(query):
        return
    yield Fact(DIFFICULT_GROUND)
    yield Fact(FROM_RESERVE, int(unit.has(arrival.FROM_RESERVE)))
    for foe in battle.foes(unit):
        if foe is not query.foe and not barred_from(battle, unit, foe):
            yield Fact(ALSO_CHARGED, unit=foe.key)


CHARGE_FACTS[OPEN_ASSAULT] = _facts
TERRAIN_FACTS.add(DIFFICULT_GROUND)


@VALUE.on(DISORDERED, Stat.CHARGE_DISORDERED)
def _on_several_or_from_reserve(query: Query, _held: Attached) -> int:
    said = {key.partition(":")[0] for key, holds in query.facts.items() if holds}
    return FROM_RESERVE in said or ALSO_CHARGED in said


@CHARGE_DISTANCE.by(OPEN_ASSAULT)
def _distance(query: Query, usual: ChargeNumbers) -> ChargeNumbers:
    """Dice that the format adds to the roll, or lets it choose from, are added only in the open."""
    extra = [*usual.dice.modifiers, *usual.spare_dice.modifiers]
    if is_pressing_on(query):
        second, ref = [], "ASSAULT-5"
    elif usual.disorder:
        second, ref = [Modifier(DISORDERED, 1)], "ASSAULT-2"
    elif query.facts.get(DIFFICULT_GROUND):
        second, ref = [Modifier(DIFFICULT_GROUND, 1)], "ASSAULT-1"
    else:
        inches = number(IN_THE_OPEN, modifiers(query, Stat.CHARGE))
        fixed = replace(usual, dice=number(0, extra), spare_dice=number(0), bonus=inches)
        return replace(fixed, cap=None, ref="ASSAULT-1")
    return replace(usual, dice=number(1), spare_dice=number(0, [*second, *extra]), cap=None, ref=ref)
