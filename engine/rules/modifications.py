from engine.core.hooks import VALUE, Family, Query, rule
from engine.data.attached import Attached
from engine.data.stats import Stat

BALANCED = rule("balanced", "MOD-1", Family.MODIFICATION)
BRUTAL = rule("brutal", "MOD-2", Family.MODIFICATION)
PIERCING = rule("piercing", "MOD-3", Family.MODIFICATION)
MASTERY = rule("mastery", "MOD-4", Family.MODIFICATION)
HEIRLOOM = rule("heirloom", "MOD-5", Family.MODIFICATION)
PRECISE = rule("precise", "MOD-6", Family.MODIFICATION)

VALUE.always(BALANCED, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL, amount=-1)
VALUE.always(PIERCING, Stat.AP)
VALUE.always(MASTERY, Stat.DAMAGE)
VALUE.always(HEIRLOOM, Stat.CRITICAL_WOUNDS_CRITICALLY)
VALUE.on(BRUTAL, Stat.MAGAZINE)(lambda query, _held: query.shooting)
VALUE.on(BRUTAL, Stat.CHARGE_REROLLS)(lambda query, _held: not query.shooting)


@VALUE.on(PRECISE, Stat.HIT_REROLLS)
def _once_a_turn(query: Query, _held: Attached) -> int:
    turn = query.battle.turn
    return not (turn and query.weapon and f"{PRECISE}:{query.unit.key}:{query.weapon.key}" in turn.spent)
