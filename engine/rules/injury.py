from engine.core.hooks import VALUE, Family, rule
from engine.core.shock import below_half
from engine.data.stats import Stat

INJURED = rule("injured", "SKIRM-4", Family.OTHER)

VALUE.on(INJURED, Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL)(lambda query, _held: below_half(query))
VALUE.on(INJURED, Stat.MOVE)(lambda query, _held: -2 * below_half(query))
