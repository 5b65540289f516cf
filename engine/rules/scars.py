from engine.core.hooks import BARRED, INCOMING, VALUE, Family, rule
from engine.data.stats import Activity, Stat

CRIPPLED = rule("crippled", "SCAR-1", Family.SCAR)
BATTLE_WEARY = rule("battle_weary", "SCAR-2", Family.SCAR, (Stat.BALLISTIC_SKILL, Stat.MELEE_SKILL))
FATIGUED = rule("fatigued", "SCAR-3", Family.SCAR)
DISGRACED = rule("disgraced", "SCAR-4", Family.SCAR)
SHAMED = rule("shamed", "SCAR-5", Family.SCAR)
DEEP_SCARS = rule("deep_scars", "SCAR-6", Family.SCAR)

VALUE.always(CRIPPLED, Stat.MOVE, amount=-1)
VALUE.when_chosen(BATTLE_WEARY, Stat.BALLISTIC_SKILL, Stat.MELEE_SKILL)
VALUE.always(FATIGUED, Stat.CHARGE, amount=-1)
VALUE.always(DISGRACED, Stat.SAVE)
BARRED.always(SHAMED, Activity.TACTICS)
INCOMING.always(DEEP_SCARS, Stat.CRITICAL_WOUNDS_CRITICALLY)
