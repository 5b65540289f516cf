from collections.abc import Callable

from engine.core.hooks import INCOMING, VALUE, Family, Query, rule
from engine.core.modules import Replaceable
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.stats import Stat
from engine.data.unit import NEAR_ALLY

HALF_HIDDEN = rule("half_hidden", "ATK-6", Family.TOGGLE)
ELEVATED = rule("elevated", "ATK-7", Family.TOGGLE)
rule(NEAR_ALLY, "INIT-3", Family.TOGGLE)
# What being half hidden adds to the save.
HALF_HIDDEN_SAVE = Replaceable[Callable[[Query], int]]()

VALUE.always(HALF_HIDDEN, Stat.IN_COVER)
VALUE.always(ELEVATED, Stat.HEIGHT)


def gives_cover(query: Query, _held: Attached) -> int:
    return query.shooting and not modifiers(query, Stat.IGNORES_COVER)


@INCOMING.on(HALF_HIDDEN, Stat.COVER)
def _half_hidden(query: Query, held: Attached) -> int:
    replaced = HALF_HIDDEN_SAVE.in_use(query.battle)
    return replaced(query) if replaced else gives_cover(query, held)


@VALUE.on(ELEVATED, Stat.HIT)
def _from_above(query: Query, _held: Attached) -> int:
    return query.shooting and not (query.foe and query.foe.has(ELEVATED))
